version: 1
op: UNIQUE
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8]
      index: [int32, int64]
    inputs:
      - {type: $type, shape: [41], choices: [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]}
    outputs: [{type: $type}, {type: $index}]

  - name: resized
    inputs:
      - {type: int32, shape: [300]}
    steps:
      - {}
      - inputs: {in0: {shape: [1]}}
      - inputs: {in0: {shape: [0]}}
      - inputs: {in0: {shape: [7], values: -4}}

  - name: signed_zeros
    inputs:
      - {shape: [19], choices: [0.0, -0.0, inf, -inf, 1.5]}

  - name: matrix
    inputs:
      - {shape: [2, 2]}
    error: must be a vector
