version: 1
op: SUB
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
      type: [uint8, int16, int32, int64]
    inputs:
      - {type: $type, shape: [7, 43]}
      - {type: $type, shape: [43]}

  - name: activation
    matrix:
      type: [float32, int8, uint8, int16, int32]
      activation: [relu, relu6, relu_n1_to_1]
    inputs:
      - {type: $type, shape: [5, 13]}
      - {type: $type, shape: [13], const: true}
    options: {fused_activation_function: $activation}

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      high: [0.07, 55]
      output_high: [2, 70]
    inputs:
      - {type: $type, shape: [2000], special: true}
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.6), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.5), $output_high]}}

  - name: powers_of_two
    matrix:
      shifts: [true, false]
      scales:
        equal: {a: 0.25, b: 0.25}
        first_finer: {a: 0.03125, b: 0.25}
        second_finer: {a: 0.25, b: 0.125}
        nearly: {a: 0.2501, b: 0.06249}
        not_quite: {a: 0.2503, b: 0.0625}
    inputs:
      - {type: int16, shape: [300], quant: {scale: $a}}
      - {type: int16, shape: [300], quant: {scale: $b}}
    outputs:
      - {quant: {scale: 0.25}}
    options: {pot_scale_int16: $shifts}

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
