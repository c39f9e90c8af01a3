version: 1
op: BROADCAST_ARGS
cases:
  - name: shapes
    matrix:
      type: [int32, int64]
      pair:
        both_sides: {a: [2, 1, 3], b: [1, 5, 3]}
        shorter_first: {a: [4], b: [2, 3, 1]}
        shorter_second: {a: [2, 1, 1, 3, 1, 6], b: [7, 6]}
        empty_axis: {a: [0, 1], b: [1, 0]}
    inputs:
      - {type: $type, values: $a}
      - {type: $type, values: $b}

  - name: scalar
    inputs:
      - {type: int32, shape: [0]}
      - {values: [3, 2]}

  - name: unfit
    inputs:
      - {values: [2, 3]}
      - {values: [4]}
    error: do not broadcast
