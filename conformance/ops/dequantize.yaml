version: 1
op: DEQUANTIZE
cases:
  - name: per_tensor
    matrix:
      type: [float16, int8, uint8, int16]
      shape: [[], [0, 2], [3, 2, 23]]
      const: [false, true]
    inputs:
      - {type: $type, shape: $shape, const: $const}

  - name: per_channel
    matrix:
      type: [int4, int8, uint8]
      axis: [0, 1, 2]
    inputs:
      - {type: $type, shape: [3, 5, 9], const: true, quant: {axis: $axis}}

  - name: channel_zero_points
    inputs:
      - {type: int8, shape: [2, 3, 9], quant: {scale: [0.1, 0.2, 0.3], zero_point: [-5, 0, 90], axis: 1}}

  - name: packed
    matrix:
      type: [int2, int4]
    inputs:
      - {type: $type, shape: [3, 7], const: true, quant: {scale: 0.3, zero_point: 1}}

  - name: float16_extremes
    inputs:
      - {type: float16, shape: [203], range: [-0.0002, 0.0002], special: [nan, inf, -inf, -0.0, 65504, 6.0e-8]}

  - name: resized_channels
    inputs:
      - {type: int8, shape: [2, 3], quant: {axis: 1}}
    steps:
      - inputs: {in0: {shape: [2, 4]}}
    error: one for each index
