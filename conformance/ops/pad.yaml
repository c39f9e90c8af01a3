version: 1
op: PAD
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool]
    inputs:
      - {type: $type, shape: [2, 3, 4, 3]}
      - {values: [[0, 0], [1, 2], [2, 1], [0, 1]], const: true}

  - name: shapes
    matrix:
      type: [float32, int8]
      form:
        vector: {shape: [5], margins: [[3, 0]]}
        nothing_added: {shape: [2, 3], margins: [[0, 0], [0, 0]]}
        channels: {shape: [1, 3, 3, 24], margins: [[0, 0], [0, 0], [0, 0], [0, 4]]}
        long_rows: {shape: [2, 3, 9, 31], margins: [[0, 0], [1, 1], [0, 1], [0, 0]]}
        long_rows_rank_5: {shape: [2, 2, 3, 2, 259], margins: [[1, 0], [0, 1], [1, 1], [2, 0], [1, 2]]}
        empty: {shape: [0, 3], margins: [[1, 1], [0, 2]]}
    inputs:
      - {type: $type, shape: $shape}
      - {values: $margins, const: true}

  - name: runtime_margins
    matrix:
      index: [int8, int16, int32, int64]
    inputs:
      - {shape: [2, 3]}
      - {type: $index, values: [[1, 0], [2, 2]], quant: none}
    steps:
      - {}
      - inputs: {in0: {shape: [4, 1]}, in1: {values: [[0, 3], [1, 0]]}}

  - name: bad_margins
    matrix:
      fault:
        negative: {margins: [[-1, 2]], message: negative or huge margin}
        too_many: {margins: [[1, 1], [1, 1]], message: needs the shape}
        overflow: {margins: [[2147483647, 2147483647]], message: too large}
    inputs:
      - {shape: [3]}
      - {values: $margins, const: true}
    error: $message

  - name: margins_of_bools
    inputs:
      - {shape: [2, 3]}
      - {values: [[true, false], [true, true]], const: true}

  - name: converted
    convert: {raw_op: Pad, quantize: int8}
    inputs:
      - {name: input, shape: [1, 4, 4, 3]}
      - {name: paddings, values: [[0, 0], [1, 1], [1, 1], [0, 0]], const: true}
