version: 1
op: SVDF
shared:
  - &sizes
    - {batches: 1, units: 1, rank: 1, memory: 1}
    - {batches: 3, units: 9, rank: 2, memory: 7}
cases:
  - name: float_input
    matrix:
      kind:
        - {type: float32, asymmetric: false, stored: [-1, 1]}
        - {type: int8, asymmetric: false, stored: [-127, 127]}
        - {type: int8, asymmetric: true, stored: [-127, 127]}
        - {type: uint8, asymmetric: false, stored: [129, 255]}  # read as -127 to -1
      size: *sizes
      finish:
        plain: {activation: none, bias: null}
        biased: {activation: tanh, bias: {shape: [$units], const: true}}
    inputs:
      - {shape: [$batches, 11]}
      - {type: $type, shape: [$(units * rank), 11], range: $stored, const: true}
      - {type: $type, shape: [$(units * rank), $memory], range: $stored, const: true}
      - $bias
      - {shape: [$batches, $(units * rank * memory)], variable: true}
    options:
      rank: $rank
      fused_activation_function: $activation
      asymmetric_quantize_inputs: $asymmetric
    steps: 9
  - name: int8
    matrix:
      size: *sizes
      features:
        roomy: {scale: 0.001, bias: {type: int32, shape: [$units], range: [-9000000, 9000000], const: true}}
        saturating: {scale: 0.0001, bias: null}
    inputs:
      - {type: int8, shape: [$batches, 11]}
      - {type: int8, shape: [$(units * rank), 11], const: true}
      - {type: int16, shape: [$(units * rank), $memory], range: [-4000, 4000], quant: {scale: 0.0002}, const: true}
      - $bias
      - {type: int16, shape: [$batches, $(units * rank * memory)], quant: {scale: $scale}, variable: true}
    outputs: [{type: int8, quant: {scale: 0.1, zero_point: -9}}]
    options: {rank: $rank, fused_activation_function: relu}
    steps: 9
  - name: bad_rank
    matrix:
      rank: [0, 3]
    inputs:
      - {shape: [1, 3]}
      - {shape: [4, 3], const: true}
      - {shape: [4, 2], const: true}
      - null
      - {shape: [1, 8], variable: true}
    options: {rank: $rank}
    error: the rank needs to divide the filters
