version: 1
op: IMAG
cases:
  - name: types
    matrix:
      types:
        complex64: {type: complex64, part: float32}
        complex128: {type: complex128, part: float64}
      shape: [[], [3, 2, 7]]
    inputs:
      - {type: $type, shape: $shape}
    outputs:
      - {type: $part}
