version: 1
op: STABLEHLO_CASE
shared:
  - &vector {x: {shape: [3]}}
cases:
  - name: branch
    matrix:
      last:
        same_shape: {graph: {tensors: *vector, nodes: [{op: NEG, inputs: [x]}]}}
        longer: {graph: {tensors: *vector, nodes: [{op: CONCATENATION, inputs: [x, x]}]}}
    graphs:
      main:
        tensors: {index: {type: int32, values: 0}, <<: *vector}
        nodes:
          - op: STABLEHLO_CASE
            inputs: [index, x]
            outputs: [{type: float32}]
            options: {branch_subgraph_indices: [double, square, last]}
      double: {tensors: *vector, nodes: [{op: ADD, inputs: [x, x]}]}
      square: {tensors: *vector, nodes: [{op: MUL, inputs: [x, x]}]}
      last: $graph
    steps:
      - {}
      - inputs: {index: {values: 1}}
      - inputs: {index: {values: 2}}
      - inputs: {index: {values: -1}}
      - inputs: {index: {values: 9}}

  - name: no_branch
    inputs: [{type: int32, values: 0}, {shape: [3]}]
    error: it needs a branch
