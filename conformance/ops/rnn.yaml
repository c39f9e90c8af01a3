version: 1
op: RNN
shared:
  - &cell
    - {shape: [$batches, $depth], range: $range}
    - {type: $type, shape: [$units, $depth], range: $stored, const: $const}
    - {type: $type, shape: [$units, $units], range: $stored, const: $const}
    - {shape: [$units], const: $const}
    - {shape: [$batches, $units], variable: true}
  - &usual {type: float32, batches: 2, depth: 7, units: 5, const: true, range: [-1, 1], stored: [-1, 1]}
cases:
  - name: activations
    defaults: *usual
    matrix:
      activation: [none, relu, relu6, relu_n1_to_1, tanh, sign_bit]
    inputs: *cell
    options: {fused_activation_function: $activation}
    steps: 4
  - name: weights
    defaults: *usual
    matrix:
      kind:
        - {type: float32, asymmetric: false, stored: [-1, 1]}
        - {type: int8, asymmetric: false, stored: [-127, 127]}
        - {type: int8, asymmetric: true, stored: [-127, 127]}
        - {type: uint8, asymmetric: false, stored: [129, 255]}  # read as -127 to -1
      size:
        - {batches: 1, depth: 1, units: 1}
        - {batches: 3, depth: 19, units: 17}
      const: [true, false]
    exclude:
      - {asymmetric: true, const: false}  # TensorFlow keeps the sums of the first step's weights
    inputs: *cell
    options: {fused_activation_function: tanh, asymmetric_quantize_inputs: $asymmetric}
    steps: 3
  - name: one_sided_rows
    defaults: *usual
    matrix:
      kind: [{type: int8, stored: [-127, 127]}]
      asymmetric: [false, true]
      rows:
        positive: {range: [1, 3]}
        negative: {range: [-3, -1]}
        zero: {range: [0, 0]}
    inputs: *cell
    options: {fused_activation_function: none, asymmetric_quantize_inputs: $asymmetric}
  - name: state_of_another_size
    inputs:
      - {shape: [2, 3]}
      - {shape: [4, 3], const: true}
      - {shape: [4, 4], const: true}
      - {shape: [4], const: true}
      - {shape: [1, 4], variable: true}
    error: needs to be a variable with 4 values for each of 2 batches
