# Legal models that the fuzzer must cut short.
version: 1
cases:
  - name: endless
    op: WHILE
    graphs:
      main:
        nodes:
          - op: WHILE
            inputs: [{values: true}]
            options: {cond_subgraph_index: same, body_subgraph_index: same}
      same: {tensors: {flag: {type: bool}}, outputs: [flag]}

  - name: gigabytes
    op: FILL
    inputs: [{values: [30000, 30000]}, {values: 1.5}]
