version: 1
op: ADD
threads: [1, 3]
cases:
  - name: broadcast
    matrix:
      type: [float32, int8, uint8, int16, int32, int64]
      shapes:
        scalars: {a: [], b: []}
        same: {a: [3, 37], b: [3, 37]}
        scalar_left: {a: [], b: [2, 17]}
        scalar_right: {a: [2, 17], b: [1]}
        channels: {a: [1, 4, 3, 9], b: [9]}
        empty: {a: [0, 3], b: [1, 3]}
        both_sides: {a: [2, 1, 3, 1, 2, 1], b: [1, 3, 1, 2, 1, 5]}
    inputs:
      - {type: $type, shape: $a}
      - {type: $type, shape: $b}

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

  - name: unquantized
    matrix:
      type: [int16]
    inputs:
      - {type: $type, shape: [7, 43], quant: none}
      - {type: $type, shape: [43], quant: none}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: resized
    inputs:
      - {shape: [2, 3]}
      - {shape: [1]}
    steps:
      - {}
      - inputs: {in0: {shape: [4, 1, 19]}, in1: {shape: [5, 1]}}

  - name: mismatched_shapes
    inputs:
      - {type: float32, shape: [2, 3]}
      - {type: float32, shape: [2]}
    error: do not broadcast

  - name: converted
    inputs:
      - {name: x, shape: [2, 9]}
      - {name: y, shape: [9]}
    convert: {raw_op: AddV2}

  # Large enough to be shared among threads, and to end inside a lengthened row.
  - name: value_for_each_colour
    matrix:
      type: [float32, int8]
      shapes:
        second: {a: [101, 91, 3], b: [3]}
        first: {a: [1, 5], b: [2003, 5]}
        middle: {a: [7, 401, 9], b: [7, 1, 9]}
    inputs: [{type: $type, shape: $a}, {type: $type, shape: $b}]
    steps: 1

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {type: $type, shape: [5, 1]}
    options: {fused_activation_function: relu6}
