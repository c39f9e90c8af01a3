version: 1
op: DEPTH_TO_SPACE
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8]
      block: [1, 2, 3]
    inputs:
      - {type: $type, shape: [2, 3, 2, 36]}
    options: {block_size: $block}

  - name: one_channel
    inputs:
      - {shape: [1, 1, 5, 16]}
    options: {block_size: 4}

  - name: refused
    matrix:
      fault:
        no_block: {block: 0, shape: [1, 1, 1, 4], message: out of range}
        uneven: {block: 2, shape: [1, 1, 1, 6], message: multiple of 4}
        no_image: {block: 2, shape: [1, 1, 4], message: needs 4 dimensions}
    inputs:
      - {shape: $shape}
    options: {block_size: $block}
    error: $message
