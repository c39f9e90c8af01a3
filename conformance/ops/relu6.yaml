version: 1
op: RELU6
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape, range: [-8, 8]}
    steps: 6

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}

  - name: types
    matrix:
      type: [int8, uint8, int16]
    inputs:
      - {type: $type, shape: [301]}

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      high: [0.9, 11]
      output_high: [0.7, 9]
    inputs:
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.8), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.3), $output_high]}}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
