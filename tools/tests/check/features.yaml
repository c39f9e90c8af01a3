# One case for each thing that a suite can describe. TensorFlow must accept them all.
version: 1
cases:
  - name: int4_filter
    op: FULLY_CONNECTED
    inputs:
      - {type: int8, shape: [2, 6]}
      - {type: int4, shape: [5, 6], const: true, quant: {axis: 0}}
      - null
  - name: int4_input
    op: DEQUANTIZE
    inputs: [{type: int4, values: [-8, -1, 0, 7, 3], quant: {scale: 0.5}}]
  - name: narrow_floats
    op: CAST
    matrix:
      pair: [{from: float32, to: bfloat16}, {from: bfloat16, to: float32}, {from: float16, to: float32}]
    inputs: [{type: $from, values: [1.5, -2, 0.25]}]
    outputs: [{type: $to}]
  - name: complex
    op: COMPLEX_ABS
    inputs: [{type: complex64, values: [3+4j, -5j]}]
  - name: strings
    op: GATHER
    inputs: [{values: [no, "", żółw]}, {values: [2, 0, 1]}]
  - name: scalar_string
    op: EQUAL
    matrix: {text: [word, ""]}
    inputs: [{values: $text}, {values: [word, ""]}]
  - name: empty
    op: ADD
    inputs: [{shape: [0, 3]}, {shape: [3]}]
  - name: sparse
    op: DENSIFY
    matrix:
      sparse:
        rows: {}
        blocks: {block: [2, 2]}
        columns: {order: [1, 0], formats: [sparse, sparse], block: [1, 2]}
    inputs:
      - sparse: $sparse
        values: [[1.0, 0, 0, 0], [2, 3, 0, 0], [0, 0, 0, 0], [0, 0, 0, 4]]
  - name: hybrid
    op: CONV_2D
    inputs:
      - {shape: [1, 4, 4, 3]}
      - {type: int8, shape: [4, 3, 3, 3], const: true}
      - {shape: [4], const: true}
  - name: state
    op: RNN
    steps: [{inputs: {in0: {values: 1}}, repeat: 3}]
    inputs:
      - {shape: [1, 1]}
      - {values: [[1.0]], const: true}
      - {values: [[1.0]], const: true}
      - {values: [0.0], const: true}
      - {shape: [1, 1], variable: true}
  - name: no_reference_kernel
    op: ELU
    inputs: [{shape: [9]}]
  - name: flexbuffer
    op: "CUSTOM:AudioSpectrogram"
    inputs: [{shape: [16, 1]}]
    options: {window_size: 8, stride: 4, magnitude_squared: true}
  - name: raw_struct
    op: "CUSTOM:MaxPoolingWithArgmax2D"
    inputs: [{shape: [1, 4, 4, 2]}]
    outputs: [{shape: [1, 2, 2, 2], count: 2}]
    raw_options: [1, 2, 2, 2, 2, 0, 0, 0, 0, 0]
  - name: builtin_equivalent
    op: "CUSTOM:Convolution2DTransposeBias"
    inputs: [{shape: [1, 3, 3, 2]}, {shape: [4, 2, 2, 2], const: true}, {shape: [4], const: true}]
    outputs: [{shape: [1, 6, 6, 4]}]
    raw_options: [1, 2, 2]
  - name: random
    op: RANDOM_UNIFORM
    inputs: [{values: [40, 50], const: true}]
  - name: split
    op: SPLIT
    inputs: [{values: 0, const: true}, {values: [1.0, 2, 3]}]
    outputs: [{count: 3}]
    options: {num_splits: 3}
  - name: loop
    op: WHILE
    graphs:
      main:
        tensors: {i: {values: 0}, x: {values: [1.0, 2, 3]}}
        nodes:
          - op: WHILE
            inputs: [i, x]
            outputs: [last, y]
            options: {cond_subgraph_index: test, body_subgraph_index: body}
      test:
        tensors: {i: {type: int32}, x: {shape: [3]}}
        nodes: [{op: LESS, inputs: [i, {values: 5, const: true}], outputs: [more]}]
      body:
        tensors: {i: {type: int32}, x: {shape: [3]}}
        nodes:
          - {op: ADD, inputs: [i, {values: 1, const: true}], outputs: [next]}
          - {op: ADD, inputs: [x, x], outputs: [doubled]}
        outputs: [next, doubled]
  - name: table
    op: HASHTABLE_FIND
    graphs:
      main:
        nodes:
          - {op: CALL_ONCE, options: {init_subgraph_index: start}}
          - &table
            op: HASHTABLE
            outputs: [{name: table, shape: [1]}]
            options: {table_id: 7, key_dtype: string, value_dtype: int64}
          - op: HASHTABLE_FIND
            inputs: [table, {values: [b, z]}, {type: int64, values: [-1], const: true}]
      start:
        nodes:
          - *table
          - op: HASHTABLE_IMPORT
            inputs:
              - table
              - {values: [a, b], const: true}
              - {type: int64, values: [10, 20], const: true}
  - name: signatures
    op: ADD
    steps:
      - {signature: minus, inputs: {b: {values: [5, 6]}, a: {values: [1]}}}
      - {signature: plus}
    graphs:
      first:
        signature: plus
        nodes: [{op: ADD, inputs: [{values: [1.0]}, {values: [2.0]}]}]
      second:
        signature: minus
        tensors: {b: {shape: [2]}, a: {shape: [1]}}
        nodes: [{op: SUB, inputs: [b, a]}]
