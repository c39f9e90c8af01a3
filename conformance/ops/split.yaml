version: 1
op: SPLIT
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8, float16]
    inputs:
      - {values: 1, const: true}
      - {type: $type, shape: [2, 6, 3]}
    outputs: [{count: 3}]
    options: {num_splits: 3}

  - name: axes
    matrix:
      axis: [0, 3, 5, -1, -6]
      const: [true, false]
    inputs:
      - {values: $axis, const: $const}
      - {shape: [2, 1, 3, 4, 3, 2]}
    outputs: [{count: 2}]
    options: {num_splits: 2}

  - name: empty
    inputs:
      - {values: [1], const: true}
      - {shape: [0, 4]}
    outputs: [{count: 2}]
    options: {num_splits: 2}

  - name: refused
    matrix:
      fault:
        uneven: {axis: 0, message: equal parts}
        no_such_axis: {axis: 2, message: out of range}
    inputs:
      - {values: $axis, const: true}
      - {shape: [3, 4]}
    outputs: [{count: 2}]
    options: {num_splits: 2}
    error: $message
