version: 1
op: SLICE
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int4, int8, int16, int32, int64, uint8, uint32, bool,
             string, float8_e4m3fn, float8_e5m2, complex64, float64, uint16, uint64]
    inputs:
      - {type: $type, shape: [3, 4, 5]}
      - {values: [1, 0, 1], const: true}
      - {values: [2, -1, 3], const: true}

  - name: blocks
    matrix:
      form:
        whole: {shape: [2, 3], begin: [0, 0], size: [-1, 3]}
        one_element: {shape: [2, 3], begin: [1, 2], size: [1, 1]}
        column: {shape: [7, 3], begin: [0, 1], size: [7, 1]}
        empty: {shape: [2, 3], begin: [2, 0], size: [-1, 2]}
        rank_5: {shape: [3, 3, 4, 3, 11], begin: [1, 0, 1, 1, 1], size: [2, 2, 3, 2, 9]}
    inputs:
      - {shape: $shape}
      - {values: $begin, const: true}
      - {values: $size, const: true}

  - name: runtime_block
    matrix:
      index: [int32, int64]
    inputs:
      - {shape: [4, 5]}
      - {type: $index, values: [1, 2]}
      - {type: $index, values: [2, -1]}
    steps:
      - {}
      - inputs: {in0: {shape: [6, 3]}, in1: {values: [3, 0]}, in2: {values: [3, 2]}}

  - name: outside
    matrix:
      block: [{begin: -1, size: 1}, {begin: 2, size: 3}, {begin: 5, size: -1}, {begin: 0, size: -2}]
    inputs:
      - {shape: [4]}
      - {values: [$begin]}
      - {values: [$size]}
    error: lies outside the input
