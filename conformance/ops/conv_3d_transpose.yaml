version: 1
op: CONV_3D_TRANSPOSE
cases:
  - name: windows
    matrix:
      window:
        plain: {stride: 1, dilation: 1, padding: same, size: [2, 3, 4, 5, 11]}
        strided: {stride: 2, dilation: 1, padding: same, size: [2, 6, 4, 9, 11]}
        valid: {stride: 2, dilation: 1, padding: valid, size: [2, 7, 5, 13, 11]}
        dilated: {stride: 1, dilation: 2, padding: same, size: [2, 3, 4, 5, 11]}
        dilated_valid: {stride: 1, dilation: 2, padding: valid, size: [2, 7, 6, 11, 11]}
    inputs:
      - {values: $size, const: true}
      - {shape: [3, 2, 4, 11, 3], const: true}
      - {shape: [2, 3, 4, 5, 3]}
      - {shape: [11], const: true}
    options:
      padding: $padding
      stride_d: $stride
      stride_w: $stride
      dilation_d_factor: $dilation
      dilation_h_factor: $dilation
      dilation_w_factor: $dilation

  - name: runtime_shape_and_filter
    inputs: [{values: [1, 2, 6, 2, 4]}, {shape: [2, 3, 1, 4, 2]}, {shape: [1, 2, 3, 2, 2]}]
    options: {stride_h: 2, fused_activation_function: relu}
    steps:
      - {repeat: 2}
      - inputs: {in0: {values: [1, 2, 5, 2, 4]}}

  - name: shape_too_short
    inputs: [{values: [1, 2, 2, 4]}, {shape: [1, 1, 1, 4, 2]}, {shape: [1, 2, 2, 2, 2]}]
    error: need 5 dimensions
