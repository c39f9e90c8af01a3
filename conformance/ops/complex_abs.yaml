version: 1
op: COMPLEX_ABS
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

  - name: extremes
    inputs:
      - {type: complex64, values: [0j, 3e30+4e30j, 3e-30-4e-30j, inf, nan]}
