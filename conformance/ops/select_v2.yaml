version: 1
op: SELECT_V2
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64,
             bool, float8_e4m3fn, float8_e5m2, complex64, float64]
    inputs:
      - {type: bool, shape: [3, 11]}
      - {type: $type, shape: [3, 11], count: 2}

  - name: broadcast
    matrix:
      shapes:
        last_axis: {condition: [4], a: [4, 4], b: [4, 4]}
        scalar_values: {condition: [3, 9], a: [], b: []}
        mask: {condition: [2, 1, 1, 7], a: [2, 3, 5, 7], b: []}
        empty: {condition: [0, 1], a: [3], b: []}
        all_three: {condition: [2, 1, 3, 1, 1], a: [3, 1, 1, 2], b: [3, 4, 1]}
    inputs:
      - {type: bool, shape: $condition}
      - {shape: $a}
      - {shape: $b}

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

  - name: converted
    inputs:
      - {name: condition, type: bool, shape: [2, 1]}
      - {name: t, shape: [2, 5]}
      - {name: e, shape: []}
    convert: {raw_op: SelectV2}
