version: 1
op: CONV_2D
shared:
  types: &types
    float32: {type: float32, bias: float32, quant: none}
    int8: {type: int8, bias: int32, quant: {axis: 0}}
    uint8: {type: uint8, bias: int32, quant: {scale: 0.008, zero_point: 119}}
cases:
  - name: windows
    matrix:
      types: *types
      window:
        plain: {size: 3}
        even: {size: 2}
        strided: {size: 3, stride: 2}
        skipping: {size: 1, stride: 3}
        dilated: {size: 3, dilation: 2}
        wider_than_input: {size: 7, stride: 2}
      padding: [same, valid]
    defaults: {stride: 1, dilation: 1}
    exclude:
      - {window: wider_than_input, padding: valid}
    inputs:
      - {type: $type, shape: [2, 9, 6, 3]}
      - {type: $type, shape: [19, $size, $size, 3], const: true, quant: $quant}
      - {type: $bias, shape: [19], const: true}
    options:
      padding: $padding
      stride_h: $stride
      stride_w: $stride
      dilation_h_factor: $dilation
      dilation_w_factor: $dilation

  # Around the edges of every instruction set's tiles, panels, steps and blocks of rows.
  - name: tiles
    matrix:
      types: *types
      size:
        - {pixels: 1, depth: 1, outputs: 1}
        - {pixels: 2, depth: 17, outputs: 8}
        - {pixels: 3, depth: 2, outputs: 4}
        - {pixels: 13, depth: 19, outputs: 1}
        - {pixels: 100, depth: 32, outputs: 2}
        - {pixels: 7, depth: 5, outputs: 16}
        - {pixels: 9, depth: 16, outputs: 33}
        - {pixels: 25, depth: 7, outputs: 47}
        - {pixels: 97, depth: 35, outputs: 64}
        - {pixels: 200, depth: 8, outputs: 70}
        - {pixels: 13, depth: 67, outputs: 157}
    inputs:
      - {type: $type, shape: [1, 1, $pixels, $depth]}
      - {type: $type, shape: [$outputs, 1, 1, $depth], const: true, quant: $quant}
      - {type: $bias, shape: [$outputs], const: true}

  - name: activations
    matrix:
      types: *types
      activation: [relu, relu6, relu_n1_to_1]
    inputs:
      - {type: $type, shape: [1, 7, 5, 6]}
      - {type: $type, shape: [21, 3, 1, 6], const: true, quant: $quant}
      - {type: $bias, shape: [21], const: true}
    options: {fused_activation_function: $activation, stride_h: 2}

  # Powers of two make exact halves common, and a factor above 1 shifts left.
  - name: rounding
    matrix:
      scale: [0.25, 1, 2, 4, 16]
      activation: [none, relu]
    inputs:
      - {type: int8, shape: [1, 8, 8, 4], range: [-9, 9], quant: {scale: 1, zero_point: 2}}
      - {type: int8, shape: [18, 1, 1, 4], range: [-5, 5], const: true, quant: {scale: 1}}
      - {type: int32, shape: [18], range: [-20, 20], const: true}
    outputs: [{type: int8, quant: {scale: $scale, zero_point: -7}}]
    options: {fused_activation_function: $activation}

  # Converters give a dead channel a tiny scale, and so a bias near the end of its range.
  - name: huge_bias
    matrix:
      activation: [none, relu]
    inputs:
      - {type: int8, shape: [1, 3, 3, 4], quant: {scale: 1, zero_point: 2}}
      - {type: int8, shape: [4, 1, 1, 4], const: true, quant: {scale: [4.6e-10, 2.9e-8, 2.9e-8, 1e-12], axis: 0}}
      - {type: int32, values: [2147000000, 2147000000, -2147000000, 2147000000], const: true}
    outputs: [{type: int8, quant: {scale: 1, zero_point: -7}}]
    options: {fused_activation_function: $activation}
    steps: 1

  - name: grouped
    matrix:
      types: *types
      groups: [2, 3]
    inputs:
      - {type: $type, shape: [1, 6, 6, $(groups * 3)]}
      - {type: $type, shape: [$(groups * 5), 3, 3, 3], const: true, quant: $quant}
      - {type: $bias, shape: [$(groups * 5)], const: true}

  - name: runtime_weights
    matrix:
      types: *types
    inputs:
      - {type: $type, shape: [1, 5, 5, 3]}
      - {type: $type, shape: [6, 3, 3, 3], quant: $quant}
      - {type: $bias, shape: [6]}

  - name: resized
    matrix:
      types: *types
    inputs:
      - {type: $type, shape: [1, 5, 5, 3]}
      - {type: $type, shape: [6, 3, 3, 3], const: true, quant: $quant}
      - {type: $bias, shape: [6], const: true}
    steps:
      - {}
      - inputs: {in0: {shape: [3, 12, 11, 3]}}
      - inputs: {in0: {shape: [1, 1, 2, 3]}}

  - name: not_a_number
    inputs:
      - {shape: [1, 6, 6, 2], special: [nan, inf]}
      - {shape: [5, 1, 1, 2], const: true}
      - {shape: [5], const: true}

  - name: channels_do_not_fit
    inputs: [{shape: [1, 4, 4, 5]}, {shape: [2, 1, 1, 3], const: true}, {shape: [2], const: true}]
    error: channels do not fit

  - name: stride_of_zero
    inputs: [{shape: [1, 4, 4, 3]}, {shape: [2, 1, 1, 3], const: true}, {shape: [2], const: true}]
    options: {stride_w: 0}
    error: must be positive

  - name: converted
    convert:
      raw_op: Conv2D
      attributes: {strides: [1, 2, 2, 1], padding: SAME}
      quantize: int8
    inputs:
      - {name: input, shape: [1, 8, 8, 3]}
      - {name: filter, shape: [3, 3, 3, 8], const: true}

  - name: hybrid
    matrix:
      weights:
        per_tensor: {type: int8, quant: symmetric}
        per_channel: {type: int8, quant: {axis: 0}}
        equal_scales: {type: int8, quant: {scale: [0.01, 0.01, 0.01, 0.01, 0.01, 0.01], axis: 0}, outputs: 6}
        int4: {type: int4, quant: {axis: 0}}
        int2: {type: int2, quant: {axis: 0}}
        int2_per_tensor: {type: int2, quant: symmetric}
      window:
        pointwise: {size: 1, padding: valid}
        padded: {size: 3, padding: same}
        strided: {size: 3, padding: same, stride: 2}
    defaults: {stride: 1, outputs: 70}
    inputs:
      - {shape: [2, 9, 6, 5], range: [-1, 4]}
      - {type: $type, shape: [$outputs, $size, $size, 5], const: true, quant: $quant}
      - {shape: [$outputs], const: true}
    options: {padding: $padding, stride_h: $stride, stride_w: $stride, fused_activation_function: relu6}

  # The bytes are signed. Converters never write -128, and TensorFlow's x86 code gets it wrong.
  - name: hybrid_marked_uint8
    inputs:
      - {shape: [2, 5, 6, 5]}
      - {type: uint8, shape: [19, 3, 3, 5], choices: [0, 1, 77, 127, 129, 200, 255], const: true, quant: {scale: 0.008}}
      - {shape: [19], const: true}

  - name: hybrid_grouped_and_dilated
    inputs:
      - {shape: [2, 6, 6, 6], range: [-1, 4]}
      - {type: int8, shape: [10, 3, 3, 3], const: true, quant: {axis: 0}}
      - {shape: [10], const: true}
    options: {dilation_h_factor: 2, dilation_w_factor: 2}
    steps:
      - {}
      - inputs: {in0: {shape: [3, 4, 7, 6]}}

  - name: int4
    inputs:
      - {type: int8, shape: [1, 5, 6, 3]}
      - {type: int4, shape: [19, 3, 3, 3], const: true, quant: {axis: 0}}
      - {type: int32, shape: [19], const: true}

  - name: int16
    matrix:
      type: [int8, int4]
      bias: [int32, int64]
      layout:
        plain: {channels: 5, stride: 1}
        grouped_and_strided: {channels: 10, stride: 2}
    inputs:
      - {type: int16, shape: [2, 7, 15, $channels], special: true}
      - {type: $type, shape: [70, 3, 3, 5], const: true, quant: {axis: 0}}
      - {type: $bias, shape: [70], const: true}
    options: {quantized_bias_type: $bias, stride_h: $stride, stride_w: $stride}

  # Large enough to be shared among threads, with a PAD for the convolution to absorb.
  - name: after_pad
    matrix:
      types:
        hybrid: {type: float32, bias: float32}
        int16: {type: int16, bias: int64}
    threads: [1, 2]
    graphs:
      main:
        nodes:
          - op: PAD
            inputs: [{type: $type, shape: [2, 30, 29, 8]}, {values: [[0, 0], [1, 2], [2, 0], [0, 0]], const: true}]
            outputs: [padded]
          - op: CONV_2D
            inputs:
              - padded
              - {type: int8, shape: [9, 3, 3, 8], const: true, quant: {axis: 0}}
              - {type: $bias, shape: [9], const: true}
            options: {padding: valid}

  # The input is padded in bands of lines, which here wrap many times, within and across images.
  - name: bands
    threads: [1, 3]
    matrix:
      types: *types
      images:
        tall: {shape: [1, 150, 20, 4], size: 3, stride: 1, dilation: 1}
        wide: {shape: [1, 23, 230, 4], size: 3, stride: 2, dilation: 1}
        many: {shape: [300, 3, 5, 4], size: 3, stride: 2, dilation: 1}
        dilated: {shape: [3, 50, 33, 4], size: 3, stride: 1, dilation: 4}
        skipping: {shape: [9, 62, 47, 4], size: 2, stride: 5, dilation: 1}
    inputs:
      - {type: $type, shape: $shape}
      - {type: $type, shape: [70, $size, $size, 4], const: true, quant: $quant}
      - {type: $bias, shape: [70], const: true}
    options:
      padding: same
      stride_h: $stride
      stride_w: $stride
      dilation_h_factor: $dilation
      dilation_w_factor: $dilation
