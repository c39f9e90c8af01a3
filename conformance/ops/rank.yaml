version: 1
op: RANK
cases:
  - name: ranks
    matrix:
      type: [float32, int8, string]
    inputs:
      - {type: $type, shape: [2, 3]}
    steps:
      - {}
      - inputs: {in0: {shape: [4, 1, 5, 1, 2]}}

  - name: scalar
    inputs:
      - {shape: []}
