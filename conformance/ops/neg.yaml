version: 1
op: NEG
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape}

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}

  - name: types
    matrix:
      type: [float16, bfloat16, int8, int16, int32, int64]
    inputs:
      - {type: $type, shape: [301], special: true}
