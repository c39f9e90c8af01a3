version: 1
op: DIV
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
      - {type: $type, shape: $a}
      - {type: $type, shape: $b}

  - name: types
    matrix:
      type: [int32]
    inputs:
      - {type: $type, shape: [7, 43]}
      - {type: $type, shape: [43], nonzero: true, range: [-9, 9]}

  - name: activation
    matrix:
      type: [float32, int32]
      activation: [relu, relu6, relu_n1_to_1]
    inputs:
      - {type: $type, shape: [5, 13]}
      - {type: $type, shape: [13], const: true, nonzero: true, range: [-5, 5]}
    options: {fused_activation_function: $activation}

  # Dividends stay away from zero, where TensorFlow's kernel overflows a shift.
  - name: quantized
    matrix:
      divisor:
        int8_positive: {type: int8, dividends: [-128, -15], divisors: [-99, 127], scale: 0.02, zero: -100}
        int8_negative: {type: int8, dividends: [10, 127], divisors: [-128, 6], scale: 0.03, zero: 7}
        uint8: {type: uint8, dividends: [0, 110], divisors: [4, 255], scale: 0.011, zero: 3}
        int16: {type: int16, dividends: [2000, 32767], divisors: [1, 32767], scale: 0.0001, zero: 0}
      shape: [[40, 50], [50]]
    inputs:
      - {type: $type, shape: [40, 50], range: $dividends}
      - {type: $type, shape: $shape, range: $divisors, nonzero: true, quant: {scale: $scale, zero_point: $zero}}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: by_zero
    matrix:
      type: [int8, int32]
    inputs:
      - {type: $type, values: [4, 5]}
      - {type: $type, values: [1, 0], quant: {scale: 0.1, zero_point: 0}}
    error: division by zero

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {type: $type, shape: [5, 1]}
