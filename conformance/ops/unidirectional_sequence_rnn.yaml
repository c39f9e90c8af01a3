version: 1
op: UNIDIRECTIONAL_SEQUENCE_RNN
cases:
  - name: sequence
    matrix:
      kind:
        - {type: float32, asymmetric: false, stored: [-1, 1]}
        - {type: int8, asymmetric: false, stored: [-127, 127]}
        - {type: int8, asymmetric: true, stored: [-127, 127]}
        - {type: uint8, asymmetric: false, stored: [129, 255]}  # read as -127 to -1
      order:
        time_major: {time_major: true, outer: [4, 3]}
        batch_major: {time_major: false, outer: [3, 4]}
      activation: [tanh, relu]
    inputs:
      - {shape: [$outer, 9]}
      - {type: $type, shape: [6, 9], range: $stored, const: true}
      - {type: $type, shape: [6, 6], range: $stored, const: true}
      - {shape: [6], const: true}
      - {shape: [3, 6], variable: true}
    options:
      fused_activation_function: $activation
      time_major: $time_major
      asymmetric_quantize_inputs: $asymmetric
  - name: weights_of_another_depth
    inputs:
      - {shape: [1, 2, 3]}
      - {shape: [4, 5], const: true}
      - {shape: [4, 4], const: true}
      - {shape: [4], const: true}
      - {shape: [1, 4], variable: true}
    error: needs weights of 4 by 3
