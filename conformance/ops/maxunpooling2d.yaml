version: 1
op: CUSTOM:MaxUnpooling2D
cases:
  - name: after_pooling
    matrix:
      window:
        halving: {shape: [1, 6, 8, 19], height: 2, width: 2, pooled: [1, 3, 4, 19]}
        oblong: {shape: [2, 6, 4, 3], height: 3, width: 2, pooled: [2, 2, 2, 3]}
    graphs:
      main:
        tensors: {image: {shape: $shape}}
        nodes:
          - op: CUSTOM:MaxPoolingWithArgmax2D
            inputs: [image]
            outputs: [{name: peaks, shape: $pooled}, {name: cells, shape: $pooled}]
            raw_options: &options [2, $width, $height, $width, $height, 0, 0, 0, 0, 0]
          - op: CUSTOM:MaxUnpooling2D
            inputs: [peaks, cells]
            outputs: [{name: spread, shape: $shape}]
            raw_options: *options

  - name: unlike_shapes
    inputs:
      - {shape: [1, 2, 2, 3]}
      - {shape: [1, 2, 2, 2]}
    raw_options: [2, 2, 2, 2, 2, 0]
    error: the same 4 dimensions
