version: 1
op: BITCAST
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32,
             uint64, bool, complex64, complex128]
    inputs:
      - {type: $type, shape: [3, 2]}
    outputs: [{type: uint8, quant: none}]

  - name: widths
    matrix:
      form:
        same: {from: float32, shape: [2, 3], to: int32}
        wider: {from: uint16, shape: [3, 2], to: uint32}
        to_scalar: {from: int32, shape: [2], to: int64}
        from_scalar: {from: int64, shape: [], to: uint16}
    inputs:
      - {type: $from, shape: $shape}
    outputs: [{type: $to}]

  - name: partial_element
    matrix:
      shape: [[], [2, 3]]
    inputs:
      - {type: uint16, shape: $shape}
    outputs: [{type: uint32}]
    error: needs the size 2
