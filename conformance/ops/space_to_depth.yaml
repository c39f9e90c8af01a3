version: 1
op: SPACE_TO_DEPTH
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8]
      block: [1, 2, 3]
    inputs:
      - {type: $type, shape: [2, 6, 12, 3]}
    options: {block_size: $block}

  - name: one_block
    inputs:
      - {shape: [1, 4, 4, 1]}
    options: {block_size: 4}

  - name: uneven
    inputs:
      - {shape: [1, 4, 3, 1]}
    options: {block_size: 2}
    error: multiples of 2
