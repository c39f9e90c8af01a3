version: 1
op: FULLY_CONNECTED
shared:
  types: &types
    float32: {type: float32, bias: float32, quant: none}
    int8: {type: int8, bias: int32, quant: symmetric}
    int8_per_channel: {type: int8, bias: int32, quant: {axis: 0}}
    uint8: {type: uint8, bias: int32, quant: {scale: 0.008, zero_point: 119}}
cases:
  - name: sizes
    matrix:
      types: *types
      size:
        - {rows: 1, depth: 1, units: 2}
        - {rows: 1, depth: 131, units: 10}
        - {rows: 2, depth: 18, units: 29}
        - {rows: 5, depth: 64, units: 65}
        - {rows: 101, depth: 7, units: 44}
    inputs:
      - {type: $type, shape: [$rows, $depth]}
      - {type: $type, shape: [$units, $depth], const: true, quant: $quant}
      - {type: $bias, shape: [$units], const: true}

  - name: shapes_without_bias
    matrix:
      types: *types
      layout:
        kept: {shape: [2, 3, 12], keep: true}
        flattened: {shape: [2, 3, 2, 6], keep: false}
    inputs:
      - {type: $type, shape: $shape}
      - {type: $type, shape: [9, 12], const: true, quant: $quant}
      - null
    options: {keep_num_dims: $keep, fused_activation_function: relu}
    op_version: 6

  # Powers of two make exact halves common, where rounding once differs from rounding twice.
  - name: rounding
    matrix:
      types:
        int8: {type: int8, zero: 0}
        uint8: {type: uint8, zero: 128}
      scale: [0.5, 2, 4, 16]
    inputs:
      - {type: $type, shape: [40, 4], range: [$(zero - 9), $(zero + 9)], quant: {scale: 1, zero_point: $(zero + 2)}}
      - {type: $type, shape: [18, 4], range: [$(zero - 5), $(zero + 5)], const: true, quant: {scale: 1, zero_point: $zero}}
      - {type: int32, shape: [18], range: [-20, 20], const: true}
    outputs: [{type: $type, quant: {scale: $scale, zero_point: $(zero - 7)}}]

  - name: weights_with_a_zero_point
    inputs:
      - {type: int8, shape: [3, 9]}
      - {type: int8, shape: [5, 9], const: true, quant: {scale: 0.008, zero_point: 11}}
      - {type: int32, shape: [5], const: true}

  - name: runtime_weights_resized
    matrix:
      types: *types
    inputs:
      - {type: $type, shape: [1, 10]}
      - {type: $type, shape: [7, 10], quant: $quant}
      - {type: $bias, shape: [7]}
    steps:
      - {repeat: 2}
      - inputs: {in0: {shape: [13, 10]}}

  - name: input_does_not_fit
    inputs: [{shape: [2, 5]}, {shape: [3, 4], const: true}, {shape: [3], const: true}]
    error: does not fit the weights
