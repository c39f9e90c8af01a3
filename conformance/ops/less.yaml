version: 1
op: LESS
cases:
  - name: broadcast
    matrix:
      type: [float32]
      shapes:
        scalars: {a: [], b: []}
        same: {a: [3, 37], b: [3, 37]}
        scalar_left: {a: [], b: [2, 17]}
        scalar_right: {a: [2, 17], b: [1]}
        channels: {a: [1, 4, 3, 9], b: [9]}
        empty: {a: [0, 3], b: [1, 3]}
        both_sides: {a: [2, 1, 3, 1], b: [1, 3, 1, 11]}
    inputs:
      - {type: $type, shape: $a, choices: [-2, 0, 1, 3]}
      - {type: $type, shape: $b, choices: [-2, 0, 1, 3]}
    steps: 8

  - name: types
    matrix:
      type: [float16, bfloat16, int32, int64]
    inputs:
      - {type: $type, shape: [7, 43], choices: [-2, 0, 1, 3]}
      - {type: $type, shape: [43], choices: [-2, 0, 1, 3]}

  - name: unquantized
    matrix:
      type: [int16]
    inputs:
      - {type: $type, shape: [7, 43], choices: [-2, 0, 1, 3], quant: none}
      - {type: $type, shape: [43], choices: [-2, 0, 1, 3], quant: none}

  - name: quantized
    matrix:
      operands:
        int8: {type: int8, zero: -3}
        uint8: {type: uint8, zero: 5}
        int16: {type: int16, zero: 0}
      scale: [0.001, 0.05, 0.6]
    inputs:
      - {type: $type, shape: [30, 40], range: [0, 40], quant: {scale: $scale, zero_point: 0}}
      - {type: $type, shape: [40], range: [0, 30], quant: {scale: $(scale * 1.5), zero_point: $zero}}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
