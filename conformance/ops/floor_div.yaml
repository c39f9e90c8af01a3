version: 1
op: FLOOR_DIV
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
      type: [int8, int16]
    inputs:
      - {type: $type, shape: [7, 43], range: [-127, 127], quant: none}
      - {type: $type, shape: [43], nonzero: true, range: [-9, 9], quant: none}

  - name: near_whole
    inputs:
      - {values: [1.0, -1.0, 6.0, 0.3]}
      - {values: [0.1, 0.1, -2.0, 0.1]}

  - name: by_zero
    inputs:
      - {values: [4, 5]}
      - {values: [1, 0]}
    error: division by zero
