version: 1
op: SELECT
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64,
             bool, float8_e4m3fn, float8_e5m2, complex64, float64]
    inputs:
      - {type: bool, shape: [3, 11]}
      - {type: $type, shape: [3, 11], count: 2}

  - name: conditions
    matrix:
      condition: [[], [4], [4, 3, 4]]
    inputs:
      - {type: bool, shape: $condition}
      - {shape: [4, 3, 4], count: 2}
    steps: 4

  - name: single_element
    matrix:
      shape: [[], [1]]
    inputs:
      - {type: bool, shape: []}
      - {shape: [1]}
      - {shape: []}
    outputs:
      - {shape: $shape}

  - name: mismatched_shapes
    inputs:
      - {type: bool, shape: [2]}
      - {shape: [3, 4], count: 2}
    error: do not broadcast
