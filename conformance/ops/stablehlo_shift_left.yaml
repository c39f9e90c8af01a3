version: 1
op: STABLEHLO_SHIFT_LEFT
cases:
  - name: types
    matrix:
      of:
        - {type: int8, most: 7}
        - {type: int16, most: 15}
        - {type: int32, most: 31}
    inputs: [{type: $type, shape: [3, 19]}, {type: $type, shape: [3, 19], range: [0, $most]}]

  - name: other_shapes
    inputs: [{type: int32, shape: [2, 3]}, {type: int32, shape: [3]}]
    error: the inputs must have one shape
