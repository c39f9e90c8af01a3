version: 1
op: MINIMUM
cases:
  - name: broadcast
    matrix:
      type: [float32, int8]
      shapes:
        scalars: {a: [], b: []}
        same: {a: [3, 37], b: [3, 37]}
        scalar_left: {a: [], b: [2, 17]}
        scalar_right: {a: [2, 17], b: [1]}
        channels: {a: [1, 4, 3, 9], b: [9]}
        empty: {a: [0, 3], b: [1, 3]}
        both_sides: {a: [2, 1, 3, 1], b: [1, 3, 1, 11]}
    inputs:
      - {type: $type, shape: $a}
      - {type: $type, shape: $b}

  - name: types
    matrix:
      type: [float16, bfloat16, uint8, int16, int32, int64]
    inputs:
      - {type: $type, shape: [7, 43]}
      - {type: $type, shape: [43]}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: mismatched_shapes
    inputs:
      - {type: float32, shape: [2, 3]}
      - {type: float32, shape: [2]}
    error: do not broadcast
