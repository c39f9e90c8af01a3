version: 1
op: FILL
cases:
  - name: types
    matrix:
      type: [float16, float32, int8, int16, int32, int64, bool, string, float8_e4m3fn,
             float8_e5m2, bfloat16, complex64, float64, uint8, uint16, uint32, uint64]
    inputs:
      - {values: [3, 7], const: true}
      - {type: $type, shape: []}
    steps: 4

  - name: runtime_shape
    matrix:
      index: [int32, int64]
    inputs:
      - {type: $index, values: [2, 3]}
      - {shape: []}
    steps:
      - {}
      - inputs: {in0: {shape: [6], values: [2, 1, 3, 1, 2, 5]}}
      - inputs: {in0: {shape: [2], values: [4, 0]}}
      - inputs: {in0: {shape: [0]}}

  - name: negative_size
    inputs:
      - {values: [2, -1]}
      - {shape: []}
    error: negative, too large
