version: 1
op: READ_VARIABLE
shared:
  - &handle {op: VAR_HANDLE, outputs: [v], options: {shared_name: v}}
  - &assign {op: ASSIGN_VARIABLE, inputs: [v, {name: x, shape: [3]}]}
cases:
  - name: unknown_shape
    graphs:
      main:
        nodes:
          - *handle
          - *assign
          - {op: READ_VARIABLE, inputs: [v], outputs: [y]}
          - {op: ADD, inputs: [y, y]}
    steps: [{}, {inputs: {x: {shape: [4, 9]}}}, {inputs: {x: {shape: [2]}}}]

  - name: keeps_its_value_after_a_later_assignment
    matrix:
      shape: [[], [2, 3]]
    graphs:
      main:
        nodes:
          - *handle
          - {op: ASSIGN_VARIABLE, inputs: [v, {shape: $shape}]}
          - {op: READ_VARIABLE, inputs: [v], outputs: [{name: old, shape: $shape}]}
          - {op: ASSIGN_VARIABLE, inputs: [v, {shape: $shape}]}
          - {op: READ_VARIABLE, inputs: [v], outputs: [{name: new, shape: $shape}]}
          - {op: SUB, inputs: [old, new]}

  - name: never_assigned
    graphs:
      main: {nodes: [*handle, {op: READ_VARIABLE, inputs: [v]}]}
    error: must be assigned first

  - name: declared_otherwise
    matrix:
      fault:
        shape: {read: {shape: [30]}, message: another shape}
        type: {read: {type: int64, shape: [3]}, message: but is given}
    graphs:
      main: {nodes: [*handle, *assign, {op: READ_VARIABLE, inputs: [v], outputs: [$read]}]}
    error: $message
