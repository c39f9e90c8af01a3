version: 1
op: STABLEHLO_COMPOSITE
shared:
  # The attributes are an empty flexbuffer map.
  - &call {name: test.body, decomposition_subgraph_index: body, composite_attributes: [0, 0, 1, 0, 36, 1]}
  - &vector {x: {shape: [3]}}
  - &calls_body
    tensors: *vector
    nodes: [{op: STABLEHLO_COMPOSITE, inputs: [x], options: *call}]
  - &square {tensors: *vector, nodes: [{op: MUL, inputs: [x, x]}]}
  - &resized [{}, {inputs: {x: {shape: [7]}}}, {}]
cases:
  - name: rms_norm
    graphs:
      main:
        tensors: {x: {shape: [2, 5, 16]}, gain: {shape: [16], const: true}}
        nodes:
          - {op: STABLEHLO_COMPOSITE, inputs: [x, gain], outputs: [y], options: {<<: *call, name: odml.rms_norm}}
          - {op: ADD, inputs: [x, y]}
      body:
        tensors: {x: {shape: [2, 5, 16]}, gain: {shape: [16]}}
        nodes:
          - {op: MUL, inputs: [x, x], outputs: [squares]}
          - {op: MEAN, inputs: [squares, {values: [2], const: true}], outputs: [mean], options: {keep_dims: true}}
          - {op: ADD, inputs: [mean, {values: [0.001], const: true}], outputs: [above_zero]}
          - {op: RSQRT, inputs: [above_zero], outputs: [factor]}
          - {op: MUL, inputs: [x, factor], outputs: [normal]}
          - {op: MUL, inputs: [normal, gain]}

  - name: result
    matrix:
      is:
        computed: {graph: *square}
        longer: {graph: {tensors: *vector, nodes: [{op: CONCATENATION, inputs: [x, x]}]}}
        its_input: {graph: {tensors: *vector, nodes: [], outputs: [x]}}
        constant: {graph: {tensors: {<<: *vector, c: {shape: [2], const: true}}, nodes: [], outputs: [c]}}
    graphs:
      main:
        tensors: *vector
        nodes:
          - {op: STABLEHLO_COMPOSITE, inputs: [x], outputs: [y], options: *call}
          - {op: CONCATENATION, inputs: [y, x]}
      body: $graph
    steps: *resized

  - name: nested
    graphs:
      main: *calls_body
      body:
        tensors: *vector
        nodes:
          - {op: STABLEHLO_COMPOSITE, inputs: [x], outputs: [y], options: &inner {<<: *call, name: test.inner, decomposition_subgraph_index: inner}}
          - {op: SUB, inputs: [y, x], outputs: [z]}
          - {op: STABLEHLO_COMPOSITE, inputs: [z], options: *inner}
      inner: *square
    steps: *resized

  - name: several_results
    graphs:
      main:
        tensors: {x: {shape: [3]}, w: {shape: [3]}}
        nodes: [{op: STABLEHLO_COMPOSITE, inputs: [x, w, x], outputs: [a, b, c], options: *call}]
      body:
        tensors: {x: {shape: [3]}, w: {shape: [3]}, unused: {shape: [3]}}
        nodes:
          - {op: SUB, inputs: [x, w], outputs: [difference]}
          - {op: MUL, inputs: [difference, w], outputs: [product]}
        outputs: [product, w, difference]

  - name: weights_as_arguments
    graphs:
      main:
        tensors: {x: {shape: [1, 6, 6, 3]}, filter: {shape: [4, 3, 3, 3], const: true}}
        nodes:
          - {op: STABLEHLO_COMPOSITE, inputs: [x, filter], outputs: [y], options: *call}
          - {op: RELU, inputs: [y]}
      body:
        tensors: {x: {shape: [1, 6, 6, 3]}, filter: {shape: [4, 3, 3, 3]}}
        nodes: [{op: CONV_2D, inputs: [x, filter, {shape: [4], const: true}]}]

  - name: quantized
    matrix:
      inner_scale: [0.05, 0.02]
    graphs:
      main:
        tensors: {x: {type: int8, shape: [40], quant: {scale: 0.05, zero_point: 3}}}
        nodes:
          - op: STABLEHLO_COMPOSITE
            inputs: [x]
            outputs: [{name: y, quant: {scale: 0.05, zero_point: 3}}]
            options: *call
          - {op: DEQUANTIZE, inputs: [y]}
      body:
        tensors: {x: {type: int8, shape: [40], quant: &inner_quant {scale: $inner_scale, zero_point: 3}}}
        nodes: [{op: MUL, inputs: [x, x], outputs: [{quant: *inner_quant}]}]

  - name: shapes_that_depend_on_data
    graphs:
      main:
        tensors: {x: {type: bool, shape: [12]}}
        nodes: [{op: STABLEHLO_COMPOSITE, inputs: [x], outputs: [{type: int64}], options: *call}]
      body:
        tensors: {x: {type: bool, shape: [12]}}
        nodes: [{op: WHERE, inputs: [x]}]

  - name: in_a_branch
    graphs:
      main:
        tensors: {flag: {values: true}, x: {shape: [3]}}
        nodes: [{op: IF, inputs: [flag, x], options: {then_subgraph_index: then, else_subgraph_index: else}}]
      then: *calls_body
      else: {tensors: *vector, nodes: [{op: NEG, inputs: [x]}]}
      body: *square
    steps: [{}, {inputs: {flag: {values: false}}}]

  - name: calls_itself
    graphs: {main: *calls_body, body: *calls_body}
    error: "'test.body' may not call itself"

  - name: calls_its_caller
    graphs:
      main: *calls_body
      body:
        tensors: *vector
        nodes: [{op: STABLEHLO_COMPOSITE, inputs: [x], options: {name: test.back, decomposition_subgraph_index: main}}]
    error: "'test.back' may not call itself"

  - name: no_such_subgraph
    inputs: [{shape: [3]}]
    options: {decomposition_subgraph_index: 4}
    error: there is no subgraph 4

  - name: wrong_arguments
    matrix:
      fault:
        count: {tensors: {x: {shape: [3]}, w: {shape: [3]}}, message: "has 1 inputs, but its subgraph has 2"}
        type: {tensors: {x: {type: int32, shape: [3]}}, message: "input 0 of 'test.body' must be"}
    graphs:
      main: *calls_body
      body: {tensors: $tensors, nodes: [{op: NEG, inputs: [x]}]}
    error: $message
