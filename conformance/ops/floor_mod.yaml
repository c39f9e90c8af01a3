version: 1
op: FLOOR_MOD
cases:
  - name: broadcast
    matrix:
      type: [float32, int32]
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
      - {type: $type, shape: $b, nonzero: true, range: [-9, 9]}

  - name: types
    matrix:
      type: [int8, int16, int64]
    inputs:
      - {type: $type, shape: [7, 43], quant: none}
      - {type: $type, shape: [43], nonzero: true, range: [-9, 9], quant: none}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: by_zero
    inputs:
      - {values: [4, 5]}
      - {values: [1, 0]}
    error: division by zero
