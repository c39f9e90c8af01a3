version: 1
op: STABLEHLO_REDUCE_WINDOW
shared:
  - &window {window_dimensions: [1, 3, 2], window_strides: [1, 2, 1], body_subgraph_index: body}
cases:
  - name: types
    matrix:
      type: [float32, float64, int8, uint8, int16, int32, int64, bool]
      function: [STABLEHLO_ADD, STABLEHLO_MAXIMUM]
    graphs: &padded
      main:
        nodes:
          - op: STABLEHLO_REDUCE_WINDOW
            inputs: [{type: $type, shape: [2, 9, 7]}, {type: $type}]
            options: {<<: *window, padding: [0, 0, 1, 1, 0, 1]}
      body: {nodes: [{op: $function, inputs: [{type: $type, count: 2}]}]}

  - name: functions
    matrix:
      of:
        - {type: float32, function: STABLEHLO_MULTIPLY}
        - {type: float32, function: STABLEHLO_MINIMUM}
        - {type: float32, function: ADD}
        - {type: float32, function: MAXIMUM}
        - {type: bool, function: STABLEHLO_AND}
        - {type: bool, function: LOGICAL_OR}
    graphs: *padded
    steps: 6

  - name: geometry
    matrix:
      of:
        plain: {options: *window}
        cropped: {options: {<<: *window, padding: [0, 0, -2, 1, 2, -3]}}
        dilated_window: {options: {<<: *window, window_dilations: [1, 2, 3]}}
        dilated_input: {options: {<<: *window, base_dilations: [1, 2, 3], padding: [1, 0, 0, 2, -1, 0]}}
    graphs:
      main: {nodes: [{op: STABLEHLO_REDUCE_WINDOW, inputs: [{shape: [2, 9, 7]}, {values: 0.5, const: true}], options: $options}]}
      body: &sum {nodes: [{op: STABLEHLO_ADD, inputs: [{}, {}]}]}
    steps: [{}, {inputs: {in0: {shape: [1, 12, 5]}}}]

  - name: max_pool_3d
    graphs:
      main:
        nodes:
          - op: STABLEHLO_REDUCE_WINDOW
            inputs: [{shape: [2, 3, 6, 7, 8]}, {values: -inf, const: true}]
            options:
              window_dimensions: [1, 1, 3, 3, 3]
              window_strides: [1, 1, 2, 2, 2]
              padding: [0, 0, 0, 0, 1, 1, 1, 1, 1, 1]
              body_subgraph_index: body
      body: {nodes: [{op: STABLEHLO_MAXIMUM, inputs: [{}, {}]}]}

  - name: refused
    matrix:
      fault:
        no_function: {options: *window, body: {tensors: {x: {}}, nodes: [], outputs: [x]}, message: the function must be}
        no_window: {options: {body_subgraph_index: body}, body: *sum, message: must be positive}
        no_dilation: {options: {<<: *window, base_dilations: [1, 0, 1]}, body: *sum, message: out of range}
    graphs:
      main: {nodes: [{op: STABLEHLO_REDUCE_WINDOW, inputs: [{shape: [2, 9, 7]}, {}], options: $options}]}
      body: $body
    error: $message
