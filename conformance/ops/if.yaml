version: 1
op: IF
shared:
  - &branches {then_subgraph_index: then, else_subgraph_index: else}
  - &vector {x: {shape: [3]}}
  - &flag_and_vector {flag: {values: true}, x: {shape: [3]}}
  - &double {tensors: *vector, nodes: [{op: ADD, inputs: [x, x]}]}
  - &square {tensors: *vector, nodes: [{op: MUL, inputs: [x, x]}]}
  - &both_ways
    - {}
    - inputs: {flag: {values: false}}
    - inputs: {flag: {values: true}, x: {shape: [7]}}
    - inputs: {flag: {values: false}, x: {shape: [7]}}
cases:
  - name: branch
    matrix:
      other:
        same_shape: {graph: *square}
        longer: {graph: {tensors: *vector, nodes: [{op: CONCATENATION, inputs: [x, x]}]}}
        its_input: {graph: {tensors: *vector, nodes: [], outputs: [x]}}
        constant: {graph: {tensors: {<<: *vector, c: {shape: [2, 2], const: true}}, nodes: [], outputs: [c]}}
    graphs:
      main:
        tensors: *flag_and_vector
        nodes:
          - {op: IF, inputs: [flag, x], outputs: [y], options: *branches}
          - {op: ADD, inputs: [y, y], outputs: [z]}
      then: *double
      else: $graph
    steps: *both_ways

  - name: strings
    graphs:
      main:
        tensors: {flag: {values: true}, x: {type: string, shape: [3]}}
        nodes: [{op: IF, inputs: [flag, x], options: *branches}]
      then:
        tensors: &texts {x: {type: string, shape: [3]}}
        nodes: [{op: GATHER, inputs: [x, {values: [2, 0], const: true}]}]
      else:
        tensors: *texts
        nodes: [{op: GATHER, inputs: [x, {values: [1, 1], const: true}]}]
    steps: *both_ways

  - name: two_nodes_share_the_subgraphs
    graphs:
      main:
        tensors: {<<: *flag_and_vector, w: {shape: [3]}}
        nodes:
          - {op: IF, inputs: [flag, x], outputs: [y], options: *branches}
          - {op: IF, inputs: [flag, w], outputs: [z], options: {then_subgraph_index: else, else_subgraph_index: then}}
        outputs: [y, z]
      then: *double
      else: *square
    steps: [{}, {inputs: {flag: {values: false}}}]

  - name: after_a_shape_that_depends_on_data
    graphs:
      main:
        tensors: {<<: *flag_and_vector, size: {values: [2]}}
        nodes:
          - {op: SLICE, inputs: [x, {values: [0], const: true}, size], outputs: [part]}
          - {op: IF, inputs: [flag, part], outputs: [y], options: *branches}
      then: *double
      else: *square
    steps: [{}, {inputs: {size: {values: [3]}}}, {inputs: {flag: {values: false}, size: {values: [1]}}}]

  - name: cycle
    graphs:
      main: &chooser
        tensors: *flag_and_vector
        nodes: [{op: IF, inputs: [flag, flag, x], outputs: [{type: float32}], options: {then_subgraph_index: then, else_subgraph_index: then}}]
      then:
        tensors: *flag_and_vector
        nodes: [{op: IF, inputs: [flag, flag, x], outputs: [{type: float32}], options: {then_subgraph_index: else, else_subgraph_index: else}}]
      else: *chooser
    error: may not call itself

  - name: refused
    matrix:
      fault:
        two_flags: {flags: [2], type: float32, message: must be one bool}
        argument_type: {flags: [], type: int32, message: input 0 of subgraph 1 must be}
    graphs:
      main:
        nodes: [{op: IF, inputs: [{type: bool, shape: $flags}, {type: $type, shape: [3]}], options: *branches}]
      then: *double
      else: *square
    error: $message
