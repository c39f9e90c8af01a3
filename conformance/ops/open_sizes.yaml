# Each graph cannot run at its stored shape, where an open size is 1. As in an app, tensors are
# allocated at that shape first, and the input is resized afterwards.
version: 1
shared:
  - &length {op: SHAPE, inputs: [x], outputs: [length]}
  - &longer [{inputs: {x: {shape: [8]}}}, {inputs: {x: {shape: [12]}}}]
cases:
  - name: frames
    op: RESHAPE
    graphs: &frames
      main:
        tensors: {x: {shape: [1]}}
        nodes:
          - *length
          - {op: FLOOR_DIV, inputs: [length, {values: [4], const: true}], outputs: [count]}
          - {op: CONCATENATION, inputs: [count, {values: [4], const: true}], outputs: [shape]}
          - {op: RESHAPE, inputs: [x, shape], outputs: [frames]}
          - {op: FULLY_CONNECTED, inputs: [frames, {shape: [3, 4], const: true}]}
    steps: *longer

  - name: invoked_at_a_size_that_does_not_fit
    op: RESHAPE
    graphs: *frames
    steps: [{inputs: {x: {shape: [6]}}}]
    error: (RESHAPE)

  - name: largest
    op: TOPK_V2
    graphs:
      main:
        tensors: {x: {shape: [1]}}
        nodes: [{op: TOPK_V2, inputs: [x, {values: 5, const: true}]}]
    steps: *longer

  - name: slice
    op: SLICE
    graphs:
      main:
        tensors: {x: {shape: [1]}}
        nodes: [{op: SLICE, inputs: [x, {values: [2], const: true}, {values: [4], const: true}]}]
    steps: *longer

  - name: skip_connection
    op: CONCATENATION
    graphs:
      main:
        tensors: {x: {shape: [1, 1, 1, 2]}}
        nodes:
          - {op: MAX_POOL_2D, inputs: [x], outputs: [small], options: {filter_width: 2, filter_height: 2, stride_w: 2, stride_h: 2}}
          - {op: SHAPE, inputs: [small], outputs: [small_shape]}
          - {op: MUL, inputs: [small_shape, {values: [1, 2, 2, 1], const: true}], outputs: [shape]}
          - {op: TRANSPOSE_CONV, inputs: [shape, {shape: [2, 2, 2, 2], const: true}, small], outputs: [large], options: {stride_w: 2, stride_h: 2}}
          - {op: CONCATENATION, inputs: [x, large], options: {axis: 3}}
    steps: [{inputs: {x: {shape: [1, 8, 6, 2]}}}]

  - name: in_a_branch
    op: IF
    graphs:
      main:
        tensors: {flag: {values: true}, x: {shape: [1]}}
        nodes: [{op: IF, inputs: [flag, x], options: {then_subgraph_index: pairs, else_subgraph_index: whole}}]
      pairs:
        tensors: {x: {shape: [1]}}
        nodes:
          - *length
          - {op: FLOOR_DIV, inputs: [length, {values: [2], const: true}], outputs: [count]}
          - {op: CONCATENATION, inputs: [count, {values: [2], const: true}], outputs: [shape]}
          - {op: RESHAPE, inputs: [x, shape]}
      whole: {tensors: {x: {shape: [1]}}, nodes: [{op: NEG, inputs: [x]}]}
    steps:
      - inputs: {x: {shape: [8]}}
      # Only the branch that runs must suit the size.
      - inputs: {flag: {values: false}, x: {shape: [7]}}
      - inputs: {flag: {values: true}, x: {shape: [4]}}
