version: 1
op: BROADCAST_TO
cases:
  - name: types
    matrix:
      type: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
             bool, complex64, complex128, float8_e4m3fn, float8_e5m2, bfloat16]
    inputs:
      - {type: $type, shape: [3, 1]}
      - {values: [2, 3, 4], const: true}
    op_version: 2

  - name: shapes
    matrix:
      index: [int32, int64]
      form:
        scalar: {shape: [], new: [3, 5]}
        unchanged: {shape: [2, 3], new: [2, 3]}
        rank_8: {shape: [2, 1, 2, 1, 3, 1, 2], new: [2, 2, 2, 2, 3, 3, 1, 2]}
        empty: {shape: [1, 3], new: [0, 3]}
    inputs:
      - {shape: $shape}
      - {type: $index, values: $new}
    op_version: 2

  - name: unfit
    matrix:
      new: [[3], [4, 3]]
    inputs:
      - {shape: [2, 3]}
      - {values: $new, const: true}
    op_version: 2
    error: does not broadcast
