version: 1
op: CAST
cases:
  - name: pairs
    matrix:
      from: [float16, bfloat16, float32, float64, int8, uint8, int16, uint16, int32, uint32, int64, bool, complex64]
      to: [float16, bfloat16, float32, float64, int8, uint8, int16, uint16, int32, uint32, int64, bool, complex64]
    inputs:
      - {type: $from, shape: [19], range: [0, 120], special: [0], quant: none}
    outputs:
      - {type: $to, quant: none}

  - name: negative
    matrix:
      from: [float32, int8, int64]
      to: [float16, int8, int32, int64, bool]
    inputs:
      - {type: $from, shape: [41], range: [-120, 120], special: [0], quant: none}
    outputs:
      - {type: $to, quant: none}

  - name: wrapping
    matrix:
      to: [int8, uint8, int16, uint16]
    inputs:
      - {type: int32, shape: [41], range: [-100000, 100000]}
    outputs:
      - {type: $to, quant: none}

  - name: not_finite
    matrix:
      to: [int32, bool]
    inputs:
      - {shape: [41], range: [0, 99], special: [0, nan, inf, -inf, 1.0e+20, -1.0e+20]}
    outputs:
      - {type: $to, quant: none}

  - name: large
    matrix:
      from: [float64, uint32, int64]
      to: [float32, uint32, int64]
    inputs:
      - {type: $from, shape: [41], range: [0, 4000000000]}
    outputs:
      - {type: $to}

  - name: to_16_bit_floats
    matrix:
      to: [float16, bfloat16]
      high: [0.0001, 70000]
    inputs:
      - {shape: [200], range: [$(0 - high), $high], special: [nan, inf, -inf, 2049, 2051, 257, 259, 65519, 65520]}
    outputs:
      - {type: $to}

  - name: unpack
    matrix:
      type: [int2, int4, uint4]
      to: [float16, bfloat16, float32, float64, int8, uint8, int16, uint16, int32, uint32, int64,
           bool, complex64]
    inputs:
      - {type: $type, shape: [3, 7], quant: none, const: true}
    outputs:
      - {type: $to, quant: none}

  - name: pack
    matrix:
      type: [int2, int4, uint4]
    inputs:
      - {shape: [3, 7], range: [-20, 20]}
    outputs:
      - {type: $type, quant: none}

  - name: converted
    inputs:
      - {name: x, shape: [3, 11], type: uint8, quant: none}
    convert: {raw_op: Cast, attributes: {DstT: float32}}
