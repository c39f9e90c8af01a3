version: 1
op: SCATTER_ND
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8, bool]
    inputs:
      - {type: int32, shape: [7, 1], range: [0, 3]}
      - {type: $type, shape: [7, 3]}
      - {values: [5, 3], const: true}

  - name: depths
    matrix:
      form:
        elements: {indices: [2, 9, 4], updates: [2, 9]}
        rows: {indices: [5, 3], updates: [5, 3]}
        one_point: {indices: [2], updates: [4, 3]}
        no_points: {indices: [0, 1], updates: [0, 3, 4, 3]}
    inputs:
      - {type: int32, shape: $indices, range: [0, 2]}
      - {shape: $updates}
      - {values: [3, 3, 4, 3]}

  - name: refused
    matrix:
      fault:
        bad_index: {index: 4, updates: [1, 2], message: an index is out of range}
        short_slice: {index: 0, updates: [1, 1], message: one slice of the output}
    inputs:
      - {values: [[$index]]}
      - {shape: $updates}
      - {values: [4, 2], const: true}
    error: $message
