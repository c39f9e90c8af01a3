version: 1
op: ADD_N
cases:
  - name: sum
    matrix:
      type: [float32, int32]
      shape: [[], [3, 2, 7]]
      count: [2, 5]
    inputs:
      - {type: $type, shape: $shape, count: $count}

  - name: mismatched_shapes
    inputs:
      - {shape: [2, 3]}
      - {shape: [3]}
    error: same shape
