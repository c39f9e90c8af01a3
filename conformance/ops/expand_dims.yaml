version: 1
op: EXPAND_DIMS
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, float64, int4, int8, int16, int32, int64, uint8, uint16,
             uint32, uint64, bool, string, complex64, complex128, float8_e4m3fn, float8_e5m2,
             int2, uint4]
    inputs:
      - {type: $type, shape: [3, 2]}
      - {values: 1, const: true}

  - name: runtime_axis
    matrix:
      index: [int32, int64]
      axis: [0, 2, -1, -3]
    inputs:
      - {shape: [3, 2]}
      - {type: $index, values: [$axis]}

  - name: scalar
    inputs:
      - {shape: []}
      - {values: 0, const: true}

  - name: no_such_axis
    inputs:
      - {shape: [3]}
      - {values: 2, const: true}
    error: out of range
