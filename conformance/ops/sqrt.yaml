version: 1
op: SQRT
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape, range: [0, 50]}

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}

  - name: quantized
    matrix:
      input:
        int8: {type: int8, stored: [-128, 127]}
        int16: {type: int16, stored: [0, 32767]}
      high: [0.8, 5, 300]
      output_high: [1, 20]
    inputs:
      - {type: $type, shape: [2000], range: $stored, quant: {range: [0, $high]}}
    outputs:
      - {quant: {range: [0, $output_high]}}

  - name: negative
    matrix:
      type: [int8, int16]
    inputs:
      - {type: $type, values: [3, -1], quant: {scale: 0.1}}
    error: must not be negative

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19], range: [0.05, 9]}
