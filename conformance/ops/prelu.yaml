version: 1
op: PRELU
cases:
  - name: alpha
    matrix:
      type: [float32, int8, uint8]
      alpha: [[], [1, 1, 11], [5, 3, 1], [2, 5, 3, 11]]
      const: [true, false]
    inputs:
      - {type: $type, shape: [2, 5, 3, 11]}
      - {type: $type, shape: $alpha, const: $const}

  - name: int16
    inputs:
      - {type: int16, shape: [30, 11]}
      - {type: int8, shape: [11], const: true}

  - name: scales
    matrix:
      type: [int8, uint8]
      high: [0.07, 55]
      output_high: [2, 70]
    inputs:
      - {type: $type, shape: [2000], special: true}
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.6), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.5), $output_high]}}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: mismatched_shapes
    inputs:
      - {type: float32, shape: [2, 3]}
      - {type: float32, shape: [2]}
    error: do not broadcast

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {type: $type, shape: [5, 1]}
