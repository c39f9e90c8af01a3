version: 1
op: MATRIX_SET_DIAG
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8]
      form:
        square: {shape: [4, 4], diagonal: [4]}
        wide: {shape: [2, 3, 2, 5], diagonal: [2, 3, 2]}
        tall: {shape: [2, 5, 3], diagonal: [2, 3]}
    inputs:
      - {type: $type, shape: $shape}
      - {type: $type, shape: $diagonal}

  - name: short_diagonal
    inputs:
      - {shape: [2, 3, 3]}
      - {shape: [3]}
    error: need 6 elements
