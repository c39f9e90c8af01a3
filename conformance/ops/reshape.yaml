version: 1
op: RESHAPE
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, float64, int4, int8, int16, int32, int64, uint8, uint16,
             uint32, uint64, bool, string, complex64, complex128, float8_e4m3fn, float8_e5m2,
             int2, uint4]
    inputs:
      - {type: $type, shape: [3, 5]}
      - {values: [5, 1, -1], const: true}

  - name: shapes
    matrix:
      form:
        flatten: {shape: [2, 3, 1, 4], new: [-1]}
        rank_6: {shape: [48], new: [2, 1, 3, 2, -1, 2]}
        empty: {shape: [0, 3], new: [3, -1]}
        empty_on_both_sides: {shape: [0, 6], new: [-1, 0, 2]}
    inputs:
      - {shape: $shape}
      - {values: $new, const: true}

  - name: to_scalar
    inputs:
      - {shape: [1, 1]}
      - {type: int32, shape: [0]}

  - name: shape_as_option
    matrix:
      form:
        inferred: {shape: [2, 6], new: [-1, 4]}
        old_scalar: {shape: [1], new: [0]}
    inputs:
      - {shape: $shape}
    options: {new_shape: $new}

  - name: option_over_odd_input
    matrix:
      given:
        matrix: {type: int32, values: [[4, 3]]}
        int64: {type: int64, values: [3, 4]}
    inputs:
      - {shape: [2, 6]}
      - {type: $type, values: $values, const: true}
    options: {new_shape: [3, 4]}

  - name: runtime_shape
    matrix:
      type: [float32, string]
    inputs:
      - {type: $type, shape: [2, 6]}
      - {values: [4, -1]}
    steps:
      - {}
      - inputs: {in0: {shape: [5, 4]}, in1: {values: [2, 10]}}

  - name: wrong_count
    matrix:
      new: [[5], [-1, 4], [-1, -1], [-2, -3], [0, -1], [65536, 65536, 6]]
    inputs:
      - {shape: [2, 3]}
      - {values: $new, const: true}
    error: does not hold the input's 6 elements

  - name: converted
    convert: {raw_op: Reshape}
    inputs:
      - {name: tensor, shape: [2, 6]}
      - {name: shape, type: int64, values: [3, -1]}
