version: 1
op: CUSTOM:Convolution2DTransposeBias
cases:
  # The options are the padding (1 is same, 2 is valid) and the strides along x and y.
  # TensorFlow needs to be told the output's shape.
  - name: windows
    matrix:
      window:
        tiled: {size: 2, options: [1, 2, 2], height: 8, width: 12}
        overlapping: {size: 3, options: [1, 2, 2], height: 8, width: 12}
        unequal_strides: {size: 3, options: [1, 2, 1], height: 4, width: 12}
        valid: {size: 3, options: [2, 2, 2], height: 9, width: 13}
      outputs: [1, 19]
    inputs:
      - {shape: [1, 4, 6, 5]}
      - {shape: [$outputs, $size, $size, 5], const: true}
      - {shape: [$outputs], const: true}
    outputs: [{shape: [1, $height, $width, $outputs]}]
    raw_options: $options
    reference: default
    reason: only the default delegate has the op itself

  - name: options_missing
    inputs: [{shape: [1, 2, 2, 1]}, {shape: [1, 2, 2, 1], const: true}, {shape: [1], const: true}]
    raw_options: [1]
    error: options are missing
