version: 1
op: L2_NORMALIZATION
cases:
  - name: shapes
    matrix:
      type: [float32, int8, uint8]
      shape: [[3], [50, 2], [2, 1, 3, 37], [2, 1001]]
    inputs:
      - {type: $type, shape: $shape}

  - name: near_zero
    matrix:
      type: [int8, uint8]
    inputs:
      - {type: $type, shape: [60, 3], quant: {scale: 0.1, zero_point: 9}, range: [7, 10]}

  - name: huge_sum
    inputs:
      - {type: int8, shape: [2, 12000], quant: {scale: 0.1, zero_point: -128}, range: [0, 127], special: true}

  - name: tiny
    inputs:
      - {shape: [20, 2], choices: [0, 1.0e-8, -3.0e-7, 2.0e-6]}

  - name: activation
    inputs:
      - {shape: [4]}
    options: {fused_activation_function: relu}
    error: no fused activation
