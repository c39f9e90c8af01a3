version: 1
op: CONCATENATION
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int4, int8, int16, int32, int64, uint8, uint32, bool]
    inputs:
      - {type: $type, shape: [2, 3, 2]}
      - {type: $type, shape: [2, 1, 2]}
      - {type: $type, shape: [2, 5, 2], const: true}
    options: {axis: 1}

  - name: axes
    matrix:
      axis: [0, 2, 5, -1, -6]
    inputs:
      - {shape: [2, 1, 3, 2, 2, 3], count: 3}
    options: {axis: $axis}

  - name: row_lengths
    matrix:
      length: [0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 33]
    inputs:
      - {type: int8, shape: [3, $length]}
      - {type: int8, shape: [3, 5]}
    options: {axis: -1}

  - name: rescaled
    matrix:
      axis: [0, -1]
    inputs:
      - {type: uint8, shape: [7, 41], quant: {scale: 0.05, zero_point: 120}}
      - {type: uint8, shape: [7, 41], quant: {scale: 0.025, zero_point: 7}}
      - {type: uint8, shape: [7, 41], quant: {scale: 0.0731, zero_point: 200}}
      - {type: uint8, shape: [7, 41], quant: {scale: 0.05, zero_point: 100}}
    options: {axis: $axis}

  - name: plain_bytes
    inputs:
      - {type: uint8, shape: [2, 3], quant: none, count: 2}

  - name: one_input
    inputs:
      - {shape: [2, 3]}

  - name: constant_scalars
    inputs:
      - {type: int32, const: true, count: 3}

  - name: resized
    inputs:
      - {shape: [2, 3], count: 2}
    options: {axis: 1}
    steps:
      - {}
      - inputs: {in0: {shape: [5, 1]}, in1: {shape: [5, 9]}}

  - name: unlike_shapes
    matrix:
      shape: [[3, 3], [2], [2, 3, 1]]
    inputs:
      - {shape: [2, 3]}
      - {shape: $shape}
    options: {axis: 1}
    error: may differ from the first only

  - name: unlike_int8_scales
    inputs:
      - {type: int8, shape: [2], quant: {scale: 0.5, zero_point: 0}}
      - {type: int8, shape: [2], quant: {scale: 0.25, zero_point: 0}}
    error: needs the output's scale

  - name: converted
    convert: {raw_op: ConcatV2, quantize: int8}
    inputs:
      - {name: values, shape: [2, 3], count: 2}
      - {name: axis, values: -1, const: true}
