version: 1
op: SHAPE
cases:
  - name: shapes
    matrix:
      output: [int32, int64]
      shape: [[], [5], [2, 0, 3], [1, 2, 3, 1, 2, 4]]
    inputs:
      - {shape: $shape}
    outputs: [{type: $output}]

  - name: resized
    matrix:
      type: [float32, int8, bool, string]
    inputs:
      - {type: $type, shape: [2, 3]}
    steps:
      - {}
      - inputs: {in0: {shape: [4, 1, 5]}}
