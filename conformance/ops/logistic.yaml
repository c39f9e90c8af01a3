version: 1
op: LOGISTIC
cases:
  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape}

  - name: wide
    inputs:
      - {shape: [500], range: [-30, 30]}

  - name: extremes
    inputs:
      - {shape: [45], special: [nan, inf, -inf, 0.0, -0.0, 1.0e-20, -1.0e-20, 1.0e+20, -1.0e+20]}

  - name: types
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [301]}

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      high: [0.3, 3, 9, 40]
    inputs:
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.8), $high]}}

  - name: powers_of_two
    matrix:
      steps: [1024, 2048, 4096, 4097, 8192]
    inputs:
      - {type: int16, shape: [3000], special: true, quant: {scale: $(1 / steps)}}

  - name: wrong_output_scale
    inputs:
      - {type: int16, shape: [3]}
    outputs:
      - {quant: {scale: 0.001}}
    error: output scale of 1/32768

  - name: converted
    inputs:
      - {name: x, shape: [3, 11]}
    convert: {raw_op: Sigmoid, quantize: int8}
