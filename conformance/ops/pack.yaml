version: 1
op: PACK
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, int64, uint8, uint32]
    inputs:
      - {type: $type, shape: [2, 5], count: 3}
    options: {values_count: 3, axis: 1}

  - name: axes
    matrix:
      axis: [0, 3, 5, -1, -6]
    inputs:
      - {shape: [2, 1, 3, 2, 3], count: 2}
    options: {values_count: 2, axis: $axis}

  - name: scalars
    inputs:
      - {type: int32}
      - {type: int32, const: true, count: 3}
    options: {values_count: 4}

  - name: empty
    inputs:
      - {shape: [0, 3], count: 2}
    options: {values_count: 2, axis: 1}

  - name: unlike_shapes
    inputs:
      - {shape: [2, 3]}
      - {shape: [3, 2]}
    options: {values_count: 2}
    error: needs the shape of the first
