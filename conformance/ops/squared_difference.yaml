version: 1
op: SQUARED_DIFFERENCE
cases:
  - name: broadcast
    matrix:
      type: [float32, int8]
      shapes:
        scalars: {a: [], b: []}
        same: {a: [3, 37], b: [3, 37]}
        scalar_left: {a: [], b: [2, 17]}
        scalar_right: {a: [2, 17], b: [1]}
        channels: {a: [1, 4, 3, 9], b: [9]}
        empty: {a: [0, 3], b: [1, 3]}
        both_sides: {a: [2, 1, 3, 1], b: [1, 3, 1, 11]}
    inputs:
      - {type: $type, shape: $a}
      - {type: $type, shape: $b}

  - name: types
    matrix:
      type: [int32]
    inputs:
      - {type: $type, shape: [7, 43]}
      - {type: $type, shape: [43]}

  - name: scales
    matrix:
      type: [int8]
      high: [0.07, 55]
      output_high: [9, 3000]
    inputs:
      - {type: $type, shape: [2000], special: true}
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.6), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.5), $output_high]}}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {type: $type, shape: [5, 1]}
