version: 1
op: BATCH_TO_SPACE_ND
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8, float8_e4m3fn, float8_e5m2, bfloat16,
             bool, complex64, float16, float64, uint16, uint32, uint64]
    inputs:
      - {type: $type, shape: [12, 3, 2, 3]}
      - {values: [2, 3], const: true}
      - {values: [[1, 0], [0, 2]], const: true}

  - name: runtime_blocks
    matrix:
      form:
        no_crops: {shape: [4, 2, 3, 9], block: [2, 2], crops: [[0, 0], [0, 0]]}
        less_than_a_block: {shape: [16, 2, 3, 2], block: [4, 4], crops: [[5, 1], [4, 7]]}
        all_cropped: {shape: [4, 1, 1, 2], block: [2, 2], crops: [[1, 1], [0, 0]]}
        sequence: {shape: [6, 4, 5], block: [3], crops: [[2, 1]]}
    inputs:
      - {shape: $shape}
      - {values: $block}
      - {values: $crops}

  - name: refused
    matrix:
      fault:
        no_block: {block: 0, crop: 0, message: must be positive}
        uneven: {block: 3, crop: 0, message: multiple of 3}
        negative_crop: {block: 2, crop: -1, message: negative or huge margin}
        cropped_away: {block: 2, crop: 5, message: shape is negative}
    inputs:
      - {shape: [4, 2, 1]}
      - {values: [$block]}
      - {values: [[$crop, 0]]}
    error: $message
