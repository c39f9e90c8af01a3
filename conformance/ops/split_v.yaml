version: 1
op: SPLIT_V
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8]
    inputs:
      - {type: $type, shape: [2, 7, 3]}
      - {values: [1, 4, 2], const: true}
      - {values: 1, const: true}
    outputs: [{count: 3}]
    options: {num_splits: 3}

  - name: runtime_sizes
    matrix:
      index: [int32, int64]
      sizes: [[2, -1, 1], [0, 7, 0], [-1, 3, 4]]
    inputs:
      - {shape: [3, 2, 7]}
      - {type: $index, values: $sizes}
      - {values: -1}
    outputs: [{count: 3}]
    options: {num_splits: 3}

  - name: bad_sizes
    matrix:
      sizes: [[2, 2], [4, 2], [-1, -1], [-2, 7], [6, -1]]
    inputs:
      - {shape: [5]}
      - {values: $sizes, const: true}
      - {values: 0, const: true}
    outputs: [{count: 2}]
    options: {num_splits: 2}
    error: must add up to 5
