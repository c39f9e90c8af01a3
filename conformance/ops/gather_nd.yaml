version: 1
op: GATHER_ND
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool, string]
    inputs:
      - {type: $type, shape: [3, 4, 2]}
      - {type: int32, shape: [5, 2], range: [0, 2]}

  - name: depths
    matrix:
      index: [int16, int64]
      indices: [[1], [4], [2, 3, 1], [2, 1, 2, 3], [5, 4]]
    inputs:
      - {shape: [3, 4, 3, 5]}
      - {type: $index, shape: $indices, range: [0, 2], quant: none}

  - name: no_points
    inputs:
      - {shape: [3, 4]}
      - {type: int32, shape: [0, 1]}

  - name: refused
    matrix:
      fault:
        negative: {point: [-1, 0], message: an index is out of range}
        beyond_a_row: {point: [0, 4], message: an index is out of range}
        too_deep: {point: [0, 0, 0], message: at most 2}
    inputs:
      - {shape: [3, 4]}
      - {values: [$point]}
    error: $message
