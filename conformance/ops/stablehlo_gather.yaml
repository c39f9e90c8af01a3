version: 1
op: STABLEHLO_GATHER
shared:
  - &rows {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0], index_vector_dim: 1, slice_sizes: [1, 4]}
cases:
  - name: rows
    matrix:
      type: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
             bool, bfloat16, complex64, float8_e4m3fn, float8_e5m2]
    inputs: [{type: $type, shape: [6, 4]}, {type: int32, shape: [5, 1], range: [0, 5]}]
    outputs: [{shape: [5, 4]}]
    options: *rows

  - name: layout
    matrix:
      index_type: [int32, int64]
      of:
        blocks: {indices: [2, 3, 2], offset: [2, 3], collapsed: [0], map: [1, 0], vector: 2, sizes: [1, 2, 3], result: [2, 3, 2, 3]}
        window_first: {indices: [5, 2], offset: [0, 1], collapsed: [2], map: [2, 0], vector: 1, sizes: [2, 5, 1], result: [2, 5, 5]}
        vector_first: {indices: [2, 3, 4], offset: [1], collapsed: [0, 2], map: [0, 2], vector: 0, sizes: [1, 3, 1], result: [3, 3, 4]}
        strided_runs: {indices: [3, 1], offset: [1], collapsed: [1, 2], map: [1], vector: 1, sizes: [3, 1, 1], result: [3, 3]}
    # Starts beyond either end are moved back inside.
    inputs: [{shape: [4, 5, 6]}, {type: $index_type, shape: $indices, range: [-2, 7]}]
    outputs: [{shape: $result}]
    options:
      offset_dims: $offset
      collapsed_slice_dims: $collapsed
      start_index_map: $map
      index_vector_dim: $vector
      slice_sizes: $sizes

  - name: resized
    inputs: [{shape: [6, 4]}, {type: int32, shape: [5, 1], range: [0, 5]}]
    outputs: [{shape: [5, 4]}]
    options: *rows
    steps: [{}, {inputs: {in1: {shape: [9, 1]}}}]

  - name: refused
    matrix:
      fault:
        wide_slice: {change: {<<: *rows, slice_sizes: [1, 5]}, message: does not fit axis 1}
        collapsed_slice: {change: {<<: *rows, slice_sizes: [2, 4]}, message: slice size of 1}
        no_such_axis: {change: {<<: *rows, start_index_map: [2]}, message: lists of axes}
        long_start: {change: {<<: *rows, start_index_map: [0, 1]}, message: must have 2 numbers}
        vector_axis: {change: {<<: *rows, index_vector_dim: 3}, message: out of range}
    inputs: [{shape: [6, 4]}, {type: int32, shape: [5, 1]}]
    options: $change
    error: $message
