version: 1
op: DYNAMIC_UPDATE_SLICE
cases:
  - name: types
    matrix:
      type: [float16, float32, int4, int8, int16, int32, int64, bool, float8_e4m3fn, float8_e5m2,
             bfloat16, complex128, complex64, float64, uint8, uint16, uint32, uint64]
    inputs:
      - {type: $type, shape: [3, 4, 5]}
      - {type: $type, shape: [2, 1, 3]}
      - {values: [1, 2, 1]}

  - name: starts
    matrix:
      index: [int32, int64]
      update: [[1, 2, 1, 3], [2, 3, 4, 3], [1, 1, 1, 1], [2, 0, 1, 3]]
    inputs:
      - {shape: [2, 3, 4, 3]}
      - {shape: $update}
      - {type: $index, shape: [4], range: [-2, 5]}
    steps: 4

  - name: too_large
    matrix:
      update: [[1, 4], [2]]
    inputs:
      - {shape: [2, 3]}
      - {shape: $update}
      - {values: [0, 0]}
    error: must fit inside
