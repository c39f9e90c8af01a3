version: 1
op: MIRROR_PAD
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8, float8_e4m3fn, float8_e5m2, bfloat16,
             bool, complex64, float16, float64, uint16, uint32, uint64]
    inputs:
      - {type: $type, shape: [1, 4, 5, 3]}
      - {values: [[0, 0], [1, 2], [3, 1], [0, 0]], const: true}

  - name: modes
    matrix:
      mode: [reflect, symmetric]
      form:
        vector: {shape: [9], margins: [[8, 8]]}
        nothing_added: {shape: [2, 1], margins: [[0, 0], [0, 0]]}
        every_axis: {shape: [2, 3, 2, 3, 4], margins: [[1, 0], [2, 2], [0, 1], [1, 2], [3, 1]]}
    inputs:
      - {shape: $shape}
      - {type: int64, values: $margins}
    options: {mode: $mode}

  - name: whole_input
    inputs:
      - {shape: [2, 3]}
      - {values: [[2, 2], [3, 3]], const: true}
    options: {mode: symmetric}

  - name: too_wide
    inputs:
      - {shape: [3]}
      - {values: [[0, 3]], const: true}
    options: {mode: reflect}
    error: may be at most 2
