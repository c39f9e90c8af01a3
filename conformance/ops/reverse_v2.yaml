version: 1
op: REVERSE_V2
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool]
    inputs:
      - {type: $type, shape: [2, 5, 3]}
      - {values: [1], const: true}

  - name: runtime_axes
    matrix:
      axes: [[0], [-1], [3], [2, 1], [0, 1, 2, 3, 4, 5]]
    inputs:
      - {shape: [2, 3, 2, 1, 4, 3]}
      - {values: $axes}

  - name: refused
    matrix:
      fault:
        repeated: {axes: [1, -1], message: named twice}
        no_such_axis: {axes: [2], message: out of range}
    inputs:
      - {shape: [2, 3]}
      - {values: $axes}
    error: $message
