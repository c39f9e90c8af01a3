version: 1
op: SPACE_TO_BATCH_ND
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8, float8_e4m3fn, float8_e5m2, bfloat16,
             bool, complex64, float16, float64, uint16, uint32, uint64]
    inputs:
      - {type: $type, shape: [2, 5, 4, 3]}
      - {values: [2, 3], const: true}
      - {values: [[1, 0], [3, 2]], const: true}

  - name: runtime_blocks
    matrix:
      form:
        no_margins: {shape: [1, 4, 6, 9], block: [2, 2], margins: [[0, 0], [0, 0]]}
        less_than_a_block: {shape: [1, 2, 1, 2], block: [4, 4], margins: [[5, 1], [4, 7]]}
        sequence: {shape: [2, 9, 5], block: [3], margins: [[2, 1]]}
    inputs:
      - {shape: $shape}
      - {values: $block}
      - {values: $margins}

  - name: uneven
    inputs:
      - {shape: [1, 4, 1]}
      - {values: [2]}
      - {values: [[1, 0]]}
    error: multiple of 2
