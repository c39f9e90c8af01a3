version: 1
op: CALL_ONCE
shared:
  - &handle {op: VAR_HANDLE, outputs: [total], options: {shared_name: total}}
  - &accumulate
    - {op: CALL_ONCE, options: {init_subgraph_index: start}}
    - *handle
    - {op: READ_VARIABLE, inputs: [total], outputs: [{name: before, shape: [3]}]}
    - {op: ADD, inputs: [before, {shape: [3]}], outputs: [after]}
    - {op: ASSIGN_VARIABLE, inputs: [total, after]}
  - &start
    nodes: [*handle, {op: ASSIGN_VARIABLE, inputs: [total, {shape: [3], const: true}]}]
cases:
  - name: runs_in_the_first_invoke_only
    graphs:
      main: {nodes: *accumulate, outputs: [after]}
      start: *start
    steps: 4

  - name: once_for_all_signatures
    graphs:
      main: {signature: first, nodes: *accumulate, outputs: [after]}
      other: {signature: second, nodes: *accumulate, outputs: [before]}
      start: *start
    steps: [{signature: first, repeat: 2}, {signature: second, repeat: 2}, {signature: first}]

  - name: calls_itself
    graphs:
      main: {nodes: *accumulate, outputs: [after]}
      start: {nodes: [{op: CALL_ONCE, options: {init_subgraph_index: start}}]}
    error: may not call itself
