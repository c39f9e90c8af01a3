version: 1
op: GELU
cases:
  - name: forms
    matrix:
      type: [float32, int8, uint8, int16]
      approximate: [false, true]
    inputs:
      - {type: $type, shape: [2003]}
    options: {approximate: $approximate}

  - name: shapes
    matrix:
      shape: [[], [0, 3], [8], [2, 1, 3, 1, 2, 7]]
    inputs:
      - {shape: $shape}

  - name: wide
    matrix:
      approximate: [false, true]
    inputs:
      - {shape: [500], range: [-15, 15], special: [nan, 0.0, 1.0e+6, -1.0e+6]}
    options: {approximate: $approximate}

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      high: [0.7, 12]
      output_high: [0.6, 10]
    inputs:
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.8), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.3), $output_high]}}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
