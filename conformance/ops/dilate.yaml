version: 1
op: DILATE
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16,
             uint32, uint64, bool, complex64, complex128, float8_e4m3fn, float8_e5m2]
    inputs:
      - {type: $type, shape: [3, 4]}
      - {values: [2, 3], const: true}
      - {type: $type, shape: [1]}

  - name: dilations
    matrix:
      dilations: [[1, 1, 1, 1], [1, 2, 2, 1], [3, 1, 1, 1], [2, 2, 2, 2]]
    inputs:
      - {shape: [2, 3, 2, 65]}
      - {values: $dilations}
      - {shape: [], const: true}

  - name: zero
    inputs:
      - {shape: [3]}
      - {values: [0]}
      - {shape: []}
    error: must be positive
