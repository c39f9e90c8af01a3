version: 1
op: CEIL
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape}

  - name: halves
    inputs:
      - {values: [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 0.49999997, 8388607.5, 8388609.0, -3.0]}

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
