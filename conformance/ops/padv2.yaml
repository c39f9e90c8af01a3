version: 1
op: PADV2
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool]
    inputs:
      - {type: $type, shape: [2, 3, 4]}
      - {values: [[0, 1], [1, 2], [2, 1]], const: true}
      - {type: $type, shape: [1]}

  - name: long_rows
    matrix:
      type: [float32, int16, int64]
    inputs:
      - {type: $type, shape: [1, 3, 5, 33]}
      - {values: [[0, 0], [1, 1], [2, 0], [0, 0]], const: true}
      - {type: $type, shape: [1], const: true}

  - name: minus_infinity
    inputs:
      - {shape: [1, 2, 2, 1]}
      - {type: int64, values: [[0, 0], [1, 1], [1, 1], [0, 0]]}
      - {type: float32, values: -inf, const: true}

  - name: several_values
    inputs:
      - {shape: [3]}
      - {values: [[1, 1]], const: true}
      - {shape: [2]}
    error: must be one number
