version: 1
op: DEPTHWISE_CONV_2D
shared:
  types: &types
    float32: {type: float32, bias: float32, quant: none}
    int8: {type: int8, bias: int32, quant: {axis: 3}}
    uint8: {type: uint8, bias: int32, quant: {scale: 0.008, zero_point: 119}}
cases:
  # Wide enough for tiles at the left edge, inside, and at the right edge.
  - name: windows
    matrix:
      types: *types
      window:
        - {height: 3, width: 3}
        - {height: 3, width: 3, stride: 2}
        - {height: 5, width: 5}
        - {height: 5, width: 5, stride: 2}
        - {height: 1, width: 3}
        - {height: 4, width: 2, stride: 3}
        - {height: 3, width: 3, dilation: 2}
      padding: [same, valid]
    defaults: {stride: 1, dilation: 1}
    inputs:
      - {type: $type, shape: [2, 6, 43, 19]}
      - {type: $type, shape: [1, $height, $width, 19], const: true, quant: $quant}
      - {type: $bias, shape: [19], const: true}
    options:
      padding: $padding
      stride_h: $stride
      stride_w: $stride
      dilation_h_factor: $dilation
      dilation_w_factor: $dilation

  - name: channels
    matrix:
      types: *types
      size:
        - {channels: 1, width: 9}
        - {channels: 3, width: 1}
        - {channels: 8, width: 8}
        - {channels: 16, width: 2}
        - {channels: 37, width: 7}
    inputs:
      - {type: $type, shape: [1, 3, $width, $channels]}
      - {type: $type, shape: [1, 3, 3, $channels], const: true, quant: $quant}
      - {type: $bias, shape: [$channels], const: true}
    options: {fused_activation_function: relu6}

  # Around the blocks of the dot-product microkernels, which take weights that fit a signed byte.
  - name: three_by_three
    matrix:
      types:
        int8: {type: int8, quant: {axis: 3}, output: -128}
        int8_unrectified: {type: int8, quant: {axis: 3}, output: 5}
        uint8: {type: uint8, quant: symmetric, output: 0}
      size:
        - {channels: 17, width: 1, stride: 1}
        - {channels: 64, width: 2, stride: 2}
        - {channels: 75, width: 6, stride: 1}
        - {channels: 144, width: 7, stride: 2}
    inputs:
      - {type: $type, shape: [2, 5, $width, $channels]}
      - {type: $type, shape: [1, 3, 3, $channels], const: true, quant: $quant}
      - {type: int32, shape: [$channels], const: true}
    outputs: [{type: $type, quant: {scale: 0.04, zero_point: $output}}]
    options: {stride_h: $stride, stride_w: $stride}

  - name: multiplied
    matrix:
      types: *types
      size:
        - {channels: 1, multiplier: 8}
        - {channels: 1, multiplier: 3}
        - {channels: 1, multiplier: 21}
        - {channels: 2, multiplier: 3}
        - {channels: 9, multiplier: 2}
    inputs:
      - {type: $type, shape: [2, 6, 7, $channels]}
      - {type: $type, shape: [1, 4, 3, $(channels * multiplier)], const: true, quant: $quant}
      - {type: $bias, shape: [$(channels * multiplier)], const: true}
    options: {depth_multiplier: $multiplier, stride_h: 2}

  - name: rounding
    matrix:
      scale: [0.5, 2, 8]
      activation: [none, relu]
    inputs:
      - {type: int8, shape: [1, 6, 9, 18], range: [-9, 9], quant: {scale: 1, zero_point: 2}}
      - {type: int8, shape: [1, 3, 3, 18], range: [-3, 3], const: true, quant: {scale: 1}}
      - {type: int32, shape: [18], range: [-20, 20], const: true}
    outputs: [{type: int8, quant: {scale: $scale, zero_point: -7}}]
    options: {fused_activation_function: $activation}

  # Some output rows see nothing but padding.
  - name: dilated_past_the_input
    inputs:
      - {shape: [1, 2, 3, 4]}
      - {shape: [1, 2, 2, 4], const: true}
      - {shape: [4], const: true}
    options: {dilation_h_factor: 6, dilation_w_factor: 2}
    steps: 1

  - name: runtime_weights_resized
    matrix:
      types: *types
    inputs:
      - {type: $type, shape: [1, 4, 4, 5]}
      - {type: $type, shape: [1, 3, 3, 5], quant: $quant}
      - {type: $bias, shape: [5]}
    steps:
      - {repeat: 2}
      - inputs: {in0: {shape: [2, 9, 11, 5]}}

  - name: without_bias
    inputs: [{shape: [1, 4, 4, 5]}, {shape: [1, 3, 3, 5], const: true}]

  - name: channels_do_not_fit
    inputs: [{shape: [1, 4, 4, 2]}, {shape: [1, 1, 1, 3], const: true}, {shape: [3], const: true}]
    error: channels do not fit

  - name: other_types
    matrix:
      types:
        hybrid: {input: float32, type: int8, bias: float32}
        int16: {input: int16, type: int8, bias: int64}
        int4: {input: int8, type: int4, bias: int32}
      layout:
        wide: {channels: 67, multiplier: 1, stride: 1, dilation: 1, activation: none}
        strided: {channels: 16, multiplier: 1, stride: 2, dilation: 1, activation: relu}
        multiplied: {channels: 1, multiplier: 3, stride: 1, dilation: 2, activation: relu6}
    inputs:
      - {type: $input, shape: [2, 6, 11, $channels]}
      - {type: $type, shape: [1, 3, 3, $(channels * multiplier)], const: true, quant: {axis: 3}}
      - {type: $bias, shape: [$(channels * multiplier)], const: true}
    options:
      depth_multiplier: $multiplier
      stride_h: $stride
      stride_w: $stride
      dilation_h_factor: $dilation
      dilation_w_factor: $dilation
      fused_activation_function: $activation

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
          - op: DEPTHWISE_CONV_2D
            inputs:
              - padded
              - {type: int8, shape: [1, 3, 3, 8], const: true, quant: {axis: 3}}
              - {type: $bias, shape: [8], const: true}
            options: {padding: valid}

  - name: hybrid_with_one_scale
    inputs:
      - {shape: [2, 5, 6, 7]}
      - {type: int8, shape: [1, 3, 3, 7], const: true}
      - {shape: [7], const: true}
