version: 1
op: SEGMENT_SUM
cases:
  - name: slices
    matrix:
      type: [float32, int32]
      slice: [[], [11], [2, 1, 3]]
    inputs:
      - {type: $type, shape: [6, $slice]}
      - {values: [0, 0, 1, 2, 2, 2], const: true}

  - name: ids_at_run_time
    inputs:
      - {shape: [4, 3]}
      - {values: [0, 0, 0, 1]}
    steps:
      - {}
      - inputs: {in1: {values: [0, 1, 2, 3]}}

  - name: bad_ids
    matrix:
      ids: [[0, 1, 0], [-1, 0, 1]]
    inputs:
      - {shape: [3, 2]}
      - {values: $ids}
    error: must be sorted

  - name: too_few_ids
    inputs:
      - {shape: [3, 2]}
      - {values: [0, 1]}
    error: must start with
