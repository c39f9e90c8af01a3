version: 1
op: BITWISE_XOR
cases:
  - name: broadcast
    matrix:
      type: [int32]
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
      type: [int8, uint8, int16, uint16, int32, uint32]
    inputs:
      - {type: $type, shape: [7, 43], special: true, quant: none}
      - {type: $type, shape: [43], special: true, quant: none}
