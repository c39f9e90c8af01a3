version: 1
op: SQUEEZE
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, float64, int4, int8, int16, int32, int64, uint8, uint16,
             uint32, uint64, bool, string, complex64, complex128, float8_e4m3fn, float8_e5m2,
             int2, uint4]
    inputs:
      - {type: $type, shape: [1, 3, 1, 2]}

  - name: named_axes
    matrix:
      axes: [[0], [-2], [4, 0, 2], [2, -4]]
    inputs:
      - {shape: [1, 3, 1, 2, 1, 2]}
    options: {squeeze_dims: $axes}

  - name: to_scalar
    inputs:
      - {shape: [1, 1]}

  - name: not_of_size_one
    inputs:
      - {shape: [1, 3]}
    options: {squeeze_dims: [1]}
    error: is not of size 1
