version: 1
op: STABLEHLO_SCATTER
shared:
  - &rows
    update_window_dims: [1]
    inserted_window_dims: [0]
    scatter_dims_to_operand_dims: [0]
    index_vector_dim: 1
    update_computation_subgraph_index: body
  - &replace {tensors: {old: {}, new: {}}, nodes: [], outputs: [new]}
cases:
  - name: rows
    matrix:
      type: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
      function: [STABLEHLO_ADD, STABLEHLO_MAXIMUM]
    graphs: &combining
      main:
        nodes:
          - op: STABLEHLO_SCATTER
            inputs: [{type: $type, shape: [6, 4]}, {type: int32, shape: [5, 1], range: [0, 5]}, {type: $type, shape: [5, 4]}]
            options: *rows
      body: {nodes: [{op: $function, inputs: [{type: $type, count: 2}]}]}

  - name: functions
    matrix:
      type: [float32, int32]
      function: [STABLEHLO_MULTIPLY, STABLEHLO_MINIMUM, ADD, MUL, MAXIMUM, MINIMUM]
    graphs: *combining

  - name: layout
    matrix:
      index_type: [int32, int64]
      of:
        blocks: {indices: [2, 3, 2], window: [2, 3], inserted: [0], map: [1, 0], vector: 2, updates: [2, 3, 2, 3]}
        window_first: {indices: [5, 2], window: [0, 1], inserted: [2], map: [2, 0], vector: 1, updates: [2, 5, 5]}
        vector_first: {indices: [2, 3, 4], window: [1], inserted: [0, 2], map: [0, 2], vector: 0, updates: [3, 3, 4]}
        strided_runs: {indices: [9, 2], window: [1], inserted: [1, 2], map: [0, 1], vector: 1, updates: [9, 3]}
        elements: {indices: [20, 3], window: [], inserted: [0, 1, 2], map: [0, 1, 2], vector: 1, updates: [20]}
    graphs:
      main:
        nodes:
          - op: STABLEHLO_SCATTER
            # Some windows lie partly or wholly outside.
            inputs: [{shape: [4, 5, 6]}, {type: $index_type, shape: $indices, range: [-2, 6]}, {shape: $updates}]
            options:
              update_window_dims: $window
              inserted_window_dims: $inserted
              scatter_dims_to_operand_dims: $map
              index_vector_dim: $vector
              update_computation_subgraph_index: body
      body: *replace

  - name: refused
    matrix:
      fault:
        few_updates: {updates: [4, 4], body: *replace, message: one window of updates}
        rank_of_updates: {updates: [5], body: *replace, message: one window of updates}
        other_function: {updates: [5, 4], body: {nodes: [{op: SUB, inputs: [{}, {}]}]}, message: must be one sum}
    graphs:
      main:
        nodes: [{op: STABLEHLO_SCATTER, inputs: [{shape: [6, 4]}, {type: int32, shape: [5, 1]}, {shape: $updates}], options: *rows}]
      body: $body
    error: $message
