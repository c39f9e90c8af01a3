version: 1
op: QUANTIZE
cases:
  - name: floats
    matrix:
      type: [int8, uint8, int16]
      shape: [[], [0, 2], [3, 7, 23]]
    inputs:
      - {shape: $shape}
    outputs:
      - {type: $type}

  - name: ties
    matrix:
      type: [int8, uint8]
    inputs:
      - {shape: [27], values: [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 0.49999997, -0.49999997, 1.0e+6]}
    outputs:
      - {type: $type, quant: {scale: 1, zero_point: 7}}

  - name: per_channel
    matrix:
      type: [int8, uint8, int16]
      axis: [0, 1, 2]
    inputs:
      - {shape: [3, 5, 9], range: [-1, 1]}
    outputs:
      - {type: $type, shape: [3, 5, 9], quant: {axis: $axis}}

  - name: packed
    matrix:
      type: [int4, uint4]
    inputs:
      - {shape: [3, 7]}
    outputs:
      - {type: $type, quant: {scale: 0.3, zero_point: 1}}

  - name: from_8_bits
    matrix:
      from: [int8, uint8]
      to: [int8, uint8, int16]
      high: [1.5, 9]
    inputs:
      - {type: $from, shape: [2000]}
    outputs:
      - {type: $to, quant: {range: [-3, $high]}}

  - name: from_int16
    matrix:
      to: [int8, int16, int32]
      scale: [0.0007, 0.002, 0.3]
    inputs:
      - {type: int16, shape: [500], quant: {scale: 0.001}}
    outputs:
      - {type: $to, quant: {scale: $scale}}

  - name: from_int32
    matrix:
      to: [int8, int16]
      scale: [0.002, 0.3]
    inputs:
      - {type: int32, shape: [500], range: [-90000, 90000], quant: {scale: 0.001}}
    outputs:
      - {type: $to, quant: {scale: $scale}}

  - name: sign_flip
    inputs:
      - {type: uint8, shape: [500], quant: {scale: 0.1, zero_point: 128}}
    outputs:
      - {type: int8, quant: {scale: 0.1, zero_point: 0}}

  - name: no_scale
    inputs:
      - {shape: [3]}
    outputs:
      - {type: int8, quant: none}
    error: needs a scale

  - name: from_float16
    matrix:
      type: [int4, uint4, int8, uint8, int16]
      scales: {one: {quant: {scale: 0.03, zero_point: 1}}, per_channel: {quant: {axis: 1}}}
    exclude: [{type: [int4, uint4], scales: per_channel}]
    inputs: [{type: float16, shape: [3, 5, 67], range: [-1, 1]}]
    outputs: [{type: $type, shape: [3, 5, 67], quant: $quant}]
