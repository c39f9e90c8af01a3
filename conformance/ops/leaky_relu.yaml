version: 1
op: LEAKY_RELU
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape}
    options: {alpha: 0.2}

  - name: alpha
    matrix:
      type: [float32, int8, uint8, int16]
      alpha: [0, 0.1, 0.5, 1.7, -0.3]
    inputs:
      - {type: $type, shape: [2000]}
    options: {alpha: $alpha}

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      high: [0.9, 11]
      output_high: [0.7, 9]
    inputs:
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.8), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.3), $output_high]}}
    options: {alpha: 0.2}

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}
    options: {alpha: 0.2}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
    options: {alpha: 0.3}
