version: 1
op: LOG
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape, range: [0, 50]}

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}

  - name: types
    matrix:
      type: [int8, int16]
    inputs:
      - {type: $type, shape: [2000]}

  - name: scales
    matrix:
      type: [int8, int16]
      high: [0.8, 300]
    inputs:
      - {type: $type, shape: [2000], quant: {range: [0, $high]}}
    outputs:
      - {quant: {range: [-6, 6]}}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19], range: [0.05, 9]}
