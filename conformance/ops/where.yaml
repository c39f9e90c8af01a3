version: 1
op: WHERE
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8, uint32, bool]
    inputs:
      - {type: $type, shape: [3, 4], choices: [0, 1]}
    steps:
      - {}
      - inputs: {in0: {shape: [2, 1, 3, 2, 2, 3]}}
      - inputs: {in0: {shape: [9], values: 0}}
      - inputs: {in0: {shape: [2, 0]}}

  - name: odd_floats
    inputs:
      - {shape: [23], choices: [0.0, -0.0, nan, -inf, -2.5]}

  - name: constant
    inputs:
      - {type: bool, shape: [4, 5], const: true}
