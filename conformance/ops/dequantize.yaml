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
      type: [int2, int4, uint4, int8, uint8]
      axis: [0, 1, 2]
    inputs:
      - {type: $type, shape: [3, 5, 9], const: true, quant: {axis: $axis}}

  - name: channel_zero_points
    inputs:
      - {type: int8, shape: [2, 3, 9], quant: {scale: [0.1, 0.2, 0.3], zero_point: [-5, 0, 90], axis: 1}}

  - name: packed
    matrix:
      type: [int2, int4, uint4]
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

  - name: to_float16
    matrix:
      type: [int2, int4, uint4, int8, uint8, int16, float16]
      scales: {one: {quant: null}, per_channel: {quant: {axis: 1}}}
    exclude: [{type: [int16, float16], scales: per_channel}]
    inputs: [{type: $type, shape: [3, 5, 23], quant: $quant}]
    outputs: [{type: float16}]
    op_version: 10

  - name: tiled
    matrix:
      weights:
        int2: {type: int2, scales: {type: float32}, zeros: {type: float32, shape: [1, 1, 1], values: [-0.5]}}
        int4: {type: int4, scales: {type: float16}, zeros: null}
        uint4: {type: uint4, scales: {type: bfloat16}, zeros: {type: int8}}
        int8: {type: int8, scales: {type: float32, shape: [2, 1, 1]}, zeros: {type: int32}}
        uint8: {type: uint8, scales: {type: float16}, zeros: {type: int16}}
        int16: {type: int16, scales: {type: float32}, zeros: {type: float32}}
      block: [[2, 3, 7], [2, 1, 100]]
      output: [float32, float16]
    inputs:
      - {type: $type, shape: [3, 5, 141], quant: {block: $block, block_scales: $scales, block_zero_points: $zeros}}
    outputs: [{type: $output}]
    op_version: 10

  - name: sparse
    matrix:
      type: [float16, int8]
      block: [1, 4]
    inputs: [{type: $type, shape: [7, 24], sparse: {block: [1, $block]}}]
