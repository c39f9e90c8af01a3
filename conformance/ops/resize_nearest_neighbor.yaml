version: 1
op: RESIZE_NEAREST_NEIGHBOR
cases:
  - name: sizes
    matrix:
      type: [float32, int8, uint8, int16, float8_e4m3fn, float8_e5m2, bfloat16, bool, float16,
             int32, uint16, uint32]
      mode:
        plain: {corners: false, centers: false}
        corners: {corners: true, centers: false}
        centers: {corners: false, centers: true}
      sizes:
        doubled: {shape: [1, 3, 4, 19], size: [6, 8]}
        uneven: {shape: [2, 11, 5, 3], size: [4, 17]}
        single: {shape: [1, 1, 6, 1], size: [3, 1]}
    inputs:
      - {type: $type, shape: $shape}
      - {values: $size, const: true}
    options: {align_corners: $corners, half_pixel_centers: $centers}

  - name: size_at_run_time
    inputs:
      - {shape: [1, 3, 3, 2]}
      - {values: [5, 4]}
    steps:
      - {}
      - inputs: {in1: {values: [2, 9]}}

  - name: negative_size
    inputs:
      - {shape: [1, 3, 3, 2]}
      - {values: [-1, 4], const: true}
    error: negative

  - name: empty_image
    inputs:
      - {shape: [1, 0, 3, 2]}
      - {values: [2, 4], const: true}
    error: must not be empty

  - name: converted
    convert: {raw_op: ResizeNearestNeighbor, attributes: {half_pixel_centers: true}}
    inputs:
      - {name: images, shape: [1, 4, 5, 3]}
      - {name: size, values: [7, 9], const: true}
