version: 1
op: TILE
cases:
  - name: types
    matrix:
      type: [float32, int8, int32, int64, uint8, bool, string, float8_e4m3fn, float8_e5m2,
             bfloat16, complex64, float16, float64, int16, uint16, uint32, uint64]
    inputs:
      - {type: $type, shape: [2, 3]}
      - {values: [3, 2], const: true}

  - name: shapes
    matrix:
      form:
        unchanged: {shape: [2, 3], multiples: [1, 1]}
        single_elements: {shape: [3, 1], multiples: [1, 19]}
        upsampling: {shape: [1, 2, 1, 3, 1, 9], multiples: [1, 1, 2, 1, 2, 1]}
        every_axis: {shape: [2, 2, 2, 2, 2, 2], multiples: [2, 2, 2, 2, 2, 2]}
        no_copies: {shape: [2, 3], multiples: [0, 2]}
        empty: {shape: [2, 0], multiples: [2, 2]}
    inputs:
      - {shape: $shape}
      - {values: $multiples, const: true}

  - name: runtime_multiples
    inputs:
      - {shape: [2, 3]}
      - {type: int64, values: [2, 1]}
    steps:
      - {}
      - inputs: {in0: {shape: [1, 4]}, in1: {values: [3, 3]}}

  - name: bad_multiple
    matrix:
      multiple: [-1, 1073741824, 4611686018427387904]
    inputs:
      - {shape: [4]}
      - {type: int64, values: [$multiple]}
    error: negative, too large
