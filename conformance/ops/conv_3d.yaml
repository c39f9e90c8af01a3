version: 1
op: CONV_3D
cases:
  - name: windows
    matrix:
      window:
        plain: {stride: 1, dilation: 1}
        strided: {stride: 2, dilation: 1}
        dilated: {stride: 1, dilation: 2}
      padding: [same, valid]
    inputs:
      - {shape: [2, 5, 6, 9, 3]}
      - {shape: [3, 2, 4, 3, 19], const: true}
      - {shape: [19], const: true}
    options:
      padding: $padding
      stride_d: $stride
      stride_w: $stride
      dilation_d_factor: $dilation
      dilation_h_factor: $dilation
      dilation_w_factor: $dilation

  - name: runtime_filter_resized
    inputs: [{shape: [1, 3, 4, 4, 2]}, {shape: [2, 3, 1, 2, 70]}]
    options: {stride_h: 2, fused_activation_function: relu6}
    steps:
      - {repeat: 2}
      - inputs: {in0: {shape: [2, 1, 7, 3, 2]}}

  - name: channels_do_not_fit
    inputs: [{shape: [1, 2, 2, 2, 3]}, {shape: [1, 1, 1, 2, 4], const: true}]
    error: channels do not fit
