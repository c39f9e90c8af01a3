version: 1
op: TRANSPOSE_CONV
shared:
  types: &types
    float32: {type: float32, filter: float32, bias: float32, quant: none}
    hybrid: {type: float32, filter: int8, bias: float32, quant: {axis: 0}}
    int8: {type: int8, filter: int8, bias: int32, quant: {axis: 0}}
    uint8: {type: uint8, filter: uint8, bias: int32, quant: {scale: 0.008, zero_point: 119}}
    int16: {type: int16, filter: int8, bias: int64, quant: {axis: 0}}
cases:
  - name: windows
    matrix:
      types: *types
      window:
        plain: {size: 3, stride: 1, padding: same, height: 4, width: 5}
        tiled: {size: 2, stride: 2, padding: same, height: 8, width: 10}
        overlapping: {size: 4, stride: 2, padding: same, height: 7, width: 10}
        valid: {size: 3, stride: 2, padding: valid, height: 9, width: 12}
        with_gaps: {size: 2, stride: 3, padding: same, height: 12, width: 13}
    inputs:
      - {values: [2, $height, $width, 19], const: true}
      - {type: $filter, shape: [19, $size, $size, 7], const: true, quant: $quant}
      - {type: $type, shape: [2, 4, 5, 7]}
      - {type: $bias, shape: [19], const: true}
    options: {padding: $padding, stride_h: $stride, stride_w: $stride}

  - name: one_channel_without_bias
    matrix:
      types: *types
    inputs:
      - {values: [1, 3, 45, 1], const: true}
      - {type: $filter, shape: [1, 2, 5, 9], const: true, quant: $quant}
      - {type: $type, shape: [1, 3, 15, 9]}
    options: {stride_w: 3, fused_activation_function: relu}

  - name: int16_with_int32_bias
    inputs:
      - {values: [1, 8, 10, 6], const: true}
      - {type: int8, shape: [6, 3, 3, 4], const: true, quant: {axis: 0}}
      - {type: int16, shape: [1, 4, 5, 4]}
      - {type: int32, shape: [6], const: true}
    options: {stride_h: 2, stride_w: 2, quantized_bias_type: int32}

  - name: runtime_shape
    matrix:
      types: *types
      constant_filter: [true, false]
    inputs:
      - {values: [1, 6, 6, 5]}
      - {type: $filter, shape: [5, 3, 3, 2], const: $constant_filter, quant: $quant}
      - {type: $type, shape: [1, 3, 3, 2]}
      - {type: $bias, shape: [5]}
    options: {stride_h: 2, stride_w: 2}
    steps:
      - {repeat: 2}
      - inputs: {in0: {values: [1, 5, 6, 5]}}

  - name: threads
    matrix:
      types: *types
    threads: [2]
    inputs:
      - {values: [1, 48, 40, 17], const: true}
      - {type: $filter, shape: [17, 3, 3, 4], const: true, quant: $quant}
      - {type: $type, shape: [1, 24, 20, 4]}
    options: {stride_h: 2, stride_w: 2}

  - name: shape_does_not_fit
    matrix:
      shape: {channels: {values: [1, 3, 3, 4]}, batch: {values: [2, 3, 3, 5]}}
    inputs: [{values: $values}, {shape: [5, 1, 1, 2], const: true}, {shape: [1, 3, 3, 2]}]
    error: shape does not fit

  - name: negative_shape
    inputs: [{values: [1, -3, 3, 5]}, {shape: [5, 1, 1, 2], const: true}, {shape: [1, 3, 3, 2]}]
    error: negative

  - name: converted
    convert:
      raw_op: Conv2DBackpropInput
      attributes: {strides: [1, 2, 2, 1], padding: SAME}
      quantize: int8
    inputs:
      - {name: input_sizes, values: [1, 8, 8, 3], const: true}
      - {name: filter, shape: [3, 3, 3, 8], const: true}
      - {name: out_backprop, shape: [1, 4, 4, 8]}

  - name: float16_filter
    matrix:
      bias: [float16, float32]
      const: [true, false]
    inputs:
      - {values: [2, 8, 10, 7], const: true}
      - {type: float16, shape: [7, 3, 3, 5], const: $const}
      - {shape: [2, 4, 5, 5]}
      - {type: $bias, shape: [7], const: $const}
    options: {stride_h: 2, stride_w: 2}
    op_version: 3
