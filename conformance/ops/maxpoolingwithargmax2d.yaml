version: 1
op: CUSTOM:MaxPoolingWithArgmax2D
cases:
  # The options are: padding (1 same, 2 valid), strides and window (width first), activation.
  - name: windows
    matrix:
      window:
        halving: {shape: [1, 6, 8, 19], height: 2, width: 2, padding: 1, pooled: [1, 3, 4, 19]}
        cropped: {shape: [2, 7, 9, 3], height: 3, width: 2, padding: 2, pooled: [2, 2, 4, 3]}
        padded: {shape: [1, 7, 5, 9], height: 3, width: 4, padding: 1, pooled: [1, 3, 2, 9]}
    inputs:
      - {shape: $shape, choices: [-2.0, -1.0, 0.5, 1.0, 3.0]}
    outputs: [{count: 2, shape: $pooled}]  # the delegate needs shapes
    raw_options: [$padding, $width, $height, $width, $height, 0, 0, 0, 0, 0]

  - name: overlapping
    inputs:
      - {shape: [1, 4, 4, 2]}
    outputs: [{count: 2}]
    raw_options: [1, 1, 1, 2, 2, 0]
    error: the strides must equal

  - name: short_options
    inputs:
      - {shape: [1, 4, 4, 2]}
    outputs: [{count: 2}]
    raw_options: [1, 2]
    error: options are missing
