version: 1
op: ONE_HOT
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8, bool]
    inputs:
      - {type: int32, shape: [2, 5], range: [-1, 4]}
      - {values: 4, const: true}
      - {type: $type, values: 1}
      - {type: $type, values: 0}
    options: {axis: -1}

  - name: axes
    matrix:
      axis: [0, 1, 3, -1]
      depth: [0, 3]
    inputs:
      - {type: int64, shape: [2, 3, 2], range: [-1, 3]}
      - {values: $depth}
      - {shape: [], count: 2}
    options: {axis: $axis}

  - name: negative_depth
    inputs:
      - {values: [0]}
      - {values: -1}
      - {shape: [], count: 2}
    error: shape is negative
