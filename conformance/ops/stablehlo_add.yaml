version: 1
op: STABLEHLO_ADD
cases:
  - name: types
    matrix:
      type: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    inputs: [{type: $type, shape: [3, 19], count: 2}]

  - name: other_shapes
    inputs: [{type: int32, shape: [2, 3]}, {type: int32, shape: [3]}]
    error: the inputs must have one shape
