version: 1
op: VAR_HANDLE
cases:
  - name: identity
    matrix:
      second:
        same_names: {container: a, shared_name: v}
        other_name: {container: a, shared_name: w}
        other_container: {container: b, shared_name: v}
    graphs:
      main:
        nodes:
          - {op: VAR_HANDLE, outputs: [first], options: {container: a, shared_name: v}}
          - {op: VAR_HANDLE, outputs: [second], options: {container: $container, shared_name: $shared_name}}
          - {op: ASSIGN_VARIABLE, inputs: [first, {shape: [3]}]}
          - {op: ASSIGN_VARIABLE, inputs: [second, {shape: [3]}]}
          - {op: READ_VARIABLE, inputs: [first], outputs: [{shape: [3]}]}

  - name: passed_to_a_subgraph
    graphs:
      main:
        nodes:
          - {op: VAR_HANDLE, outputs: [unused], options: {shared_name: u}}
          - {op: VAR_HANDLE, outputs: [v], options: {shared_name: v}}
          - {op: ASSIGN_VARIABLE, inputs: [v, {shape: [3]}]}
          - op: IF
            inputs: [{type: bool}, v]
            outputs: [{type: float32}]
            options: {then_subgraph_index: read, else_subgraph_index: read}
      read:
        nodes: [{op: READ_VARIABLE, inputs: [{type: resource}], outputs: [{shape: [3]}]}]
