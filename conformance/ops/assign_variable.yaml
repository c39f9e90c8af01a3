version: 1
op: ASSIGN_VARIABLE
cases:
  - name: types
    matrix:
      type: [float32, float64, int8, uint8, int16, int32, int64, bool, complex64]
    graphs:
      main:
        nodes:
          - {op: VAR_HANDLE, outputs: [v], options: {shared_name: v}}
          - {op: ASSIGN_VARIABLE, inputs: [v, {type: $type, shape: [2, 5]}]}
          - {op: READ_VARIABLE, inputs: [v], outputs: [{type: $type, shape: [2, 5]}]}

  - name: numbered_variables
    graphs:
      main:
        tensors: {v: {values: [7], const: true}, w: {values: [0], const: true}}
        nodes:
          - {op: ASSIGN_VARIABLE, inputs: [v, {shape: [3]}]}
          - {op: ASSIGN_VARIABLE, inputs: [w, {shape: [3]}]}
          - {op: READ_VARIABLE, inputs: [v], outputs: [{shape: [3]}]}

  - name: two_handles
    inputs: [{values: [0, 1]}, {shape: [3]}]
    error: must be one handle
