version: 1
op: UNSORTED_SEGMENT_PROD
cases:
  - name: slices
    matrix:
      type: [float32, int32]
      shapes:
        scalars: {ids: [9], slice: []}
        rows: {ids: [7], slice: [11]}
        nested_ids: {ids: [2, 3], slice: [2, 1, 3]}
    inputs:
      - {type: $type, shape: [$ids, $slice]}
      - {type: int32, shape: $ids, range: [-1, 3]}
      - {values: 5, const: true}

  - name: count_at_run_time
    inputs:
      - {shape: [4, 3]}
      - {values: [1, 0, 1, 1]}
      - {values: [2]}
    steps:
      - {}
      - inputs: {in2: {values: [4]}}

  - name: bad_id
    inputs:
      - {shape: [2, 3]}
      - {values: [0, 2]}
      - {values: 2, const: true}
    error: must be below 2

  - name: too_many_ids
    inputs:
      - {shape: [2, 3]}
      - {values: [0, 1, 1]}
      - {values: 2, const: true}
    error: must start with
