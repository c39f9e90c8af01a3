version: 1
op: UNPACK
cases:
  - name: types
    matrix:
      type: [float32, int8, int16, int32, uint8, bool, float16, bfloat16]
    inputs:
      - {type: $type, shape: [2, 3, 5]}
    outputs: [{count: 3}]
    options: {num: 3, axis: 1}

  - name: axes
    matrix:
      axis: [0, 3, 5, -1, -6]
    inputs:
      - {shape: [2, 1, 3, 2, 3, 2]}
    outputs: [{count: 2}]
    options: {num: 2, axis: $axis}

  - name: scalars
    inputs:
      - {type: int32, shape: [4]}
    outputs: [{count: 4}]
    options: {num: 4}

  - name: wrong_count
    inputs:
      - {shape: [3, 2]}
    outputs: [{count: 2}]
    options: {num: 2}
    error: needs the size 2
