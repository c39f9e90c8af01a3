version: 1
op: L2_POOL_2D
cases:
  - name: windows
    matrix:
      type: [float32]
      window:
        halving: {shape: [1, 8, 6, 19], height: 2, width: 2, stride: 2, padding: valid}
        padded: {shape: [2, 7, 9, 3], height: 3, width: 4, stride: 2, padding: same}
        global: {shape: [2, 5, 7, 37], height: 5, width: 7, stride: 1, padding: valid}
        larger_than_image: {shape: [1, 3, 2, 1], height: 6, width: 7, stride: 1, padding: same}
    inputs:
      - {type: $type, shape: $shape}
    options: {filter_height: $height, filter_width: $width, stride_h: $stride, stride_w: $stride, padding: $padding}

  - name: activation
    matrix:
      type: [float32]
      activation: [relu, relu_n1_to_1]
    inputs:
      - {type: $type, shape: [1, 9, 5, 6]}
    options: {filter_height: 2, filter_width: 1, stride_h: 3, padding: same, fused_activation_function: $activation}

  - name: not_finite
    inputs:
      - {shape: [1, 4, 4, 9], special: [nan, inf, -inf]}
    options: &two_by_two {filter_height: 2, filter_width: 2, padding: valid}

  - name: resized
    inputs:
      - {shape: [1, 3, 3, 2]}
    options: *two_by_two
    steps:
      - {}
      - inputs: {in0: {shape: [2, 5, 4, 11]}}

  - name: no_window
    inputs:
      - {shape: [1, 3, 3, 2]}
    options: {filter_height: 0, filter_width: 2}
    error: must be positive

  - name: wrong_rank
    inputs:
      - {shape: [3, 3, 2]}
    options: *two_by_two
    error: 4 dimensions
