version: 1
op: ZEROS_LIKE
cases:
  - name: types
    matrix:
      type: [float32, int32, int64]
    inputs:
      - {type: $type, shape: [2, 3], special: true}
    steps:
      - {}
      - inputs: {in0: {shape: [4, 1, 5]}}
