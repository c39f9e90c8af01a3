version: 1
op: MATRIX_DIAG
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8]
      shape: [[4], [2, 3, 3], [5, 1]]
    inputs:
      - {type: $type, shape: $shape}

  - name: scalar
    inputs:
      - {shape: []}
    error: needs a dimension
