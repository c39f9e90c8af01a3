version: 1
op: SPARSE_TO_DENSE
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8]
    inputs:
      - {type: int32, shape: [6, 2], range: [0, 2]}
      - {values: [3, 4], const: true}
      - {type: $type, shape: [6]}
      - {type: $type, shape: []}

  - name: forms
    matrix:
      index: [int32, int64]
      form:
        one_value: {indices: [1], shape: [4], values: []}
        vector: {indices: [3], shape: [7], values: [3]}
        rank_4: {indices: [5, 4], shape: [3, 3, 4, 3], values: [5]}
        no_points: {indices: [0, 2], shape: [3, 2], values: [0]}
    inputs:
      - {type: $index, shape: $indices, range: [0, 2]}
      - {type: $index, values: $shape}
      - {shape: $values}
      - {shape: []}

  - name: refused
    matrix:
      fault:
        bad_index: {point: [0, 2], values: [], message: an index is out of range}
        too_shallow: {point: [0], values: [], message: needs 2 coordinates}
        too_many_values: {point: [0, 0], values: [2], message: one for each index}
    inputs:
      - {values: [$point]}
      - {values: [3, 2], const: true}
      - {shape: $values}
      - {shape: []}
    error: $message
