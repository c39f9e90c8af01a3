version: 1
op: POW
cases:
  - name: broadcast
    matrix:
      type: [float32]
      shapes:
        scalars: {a: [], b: []}
        same: {a: [3, 37], b: [3, 37]}
        scalar_left: {a: [], b: [2, 17]}
        scalar_right: {a: [2, 17], b: [1]}
        channels: {a: [1, 4, 3, 9], b: [9]}
        empty: {a: [0, 3], b: [1, 3]}
        both_sides: {a: [2, 1, 3, 1], b: [1, 3, 1, 11]}
    inputs:
      - {type: $type, shape: $a, range: [0, 4]}
      - {type: $type, shape: $b}

  - name: whole_exponents
    inputs:
      - {shape: [6, 21], special: [0.0, inf, nan]}
      - {shape: [6, 1], values: [0.0, 1.0, 2.0, 3.0, -2.0, 0.5], const: true}

  - name: types
    matrix:
      type: [int32]
    inputs:
      - {type: $type, shape: [7, 43], range: [-7, 7]}
      - {type: $type, shape: [43], range: [0, 10]}

  - name: negative_integer_exponent
    inputs:
      - {values: [2, 3]}
      - {values: [1, -1]}
    error: must not be negative
