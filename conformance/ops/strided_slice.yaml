version: 1
op: STRIDED_SLICE
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, uint32, bool, string,
             float8_e4m3fn, float8_e5m2, complex64, float64, uint16, uint64]
    inputs:
      - {type: $type, shape: [3, 6, 5]}
      - {values: [1, -1, 1], const: true}
      - {values: [3, 0, 4], const: true}
      - {values: [1, -2, 1], const: true}

  - name: bounds
    matrix:
      range:
        beyond_both_ends: {begin: -99, end: 99, stride: 3}
        backwards_beyond: {begin: 99, end: -99, stride: -2}
        from_the_end: {begin: -4, end: -1, stride: 1}
        crossed: {begin: 5, end: 2, stride: 1}
        crossed_backwards: {begin: 2, end: 5, stride: -1}
        long_stride: {begin: 1, end: 7, stride: 1000000}
    inputs:
      - {shape: [7, 2]}
      - {values: [$begin], const: true}
      - {values: [$end], const: true}
      - {values: [$stride], const: true}

  - name: masks
    defaults: {begins: 0, ends: 0, ellipsis: 0, new: 0, shrink: 0, strides: [1, 1, 1]}
    matrix:
      masks:
        begin: {begins: 5}
        end: {ends: 6}
        backwards: {begins: 3, ends: 7, strides: [-1, -2, -1]}
        shrink: {shrink: 2}
        shrink_all: {shrink: 7}
        shrink_from_start: {shrink: 1, begins: 1}
        ellipsis_first: {ellipsis: 1}
        ellipsis_between: {ellipsis: 2, shrink: 4}
        ellipsis_last: {ellipsis: 4}
        new_axis: {new: 2}
        new_axis_after_ellipsis: {ellipsis: 2, new: 4}
        new_axis_before_ellipsis: {ellipsis: 2, new: 1}
        ellipsis_over_new_axis: {ellipsis: 2, new: 2}
        new_axis_over_shrink: {new: 1, shrink: 3}
    inputs:
      - {shape: [4, 5, 4, 3]}
      - {values: [1, -3, 1], const: true}
      - {values: [3, -1, 3], const: true}
      - {values: $strides, const: true}
    options:
      begin_mask: $begins
      end_mask: $ends
      ellipsis_mask: $ellipsis
      new_axis_mask: $new
      shrink_axis_mask: $shrink

  - name: rank_5
    inputs:
      - {type: int8, shape: [3, 4, 3, 4, 5]}
      - {values: [0, 3, 1, 0, 4], const: true}
      - {values: [3, 0, 3, 4, 0], const: true}
      - {values: [2, -1, 1, 2, -3], const: true}

  - name: last_of_a_shape
    inputs:
      - {type: int32, shape: [4]}
      - {values: [-1], const: true}
      - {values: [0], const: true}
      - {values: [1], const: true}
    options: {shrink_axis_mask: 1}

  - name: runtime_bounds
    matrix:
      offset: [false, true]
    inputs:
      - {shape: [6, 7]}
      - {values: [1, 2]}
      - {values: [3, 4], const: $offset}
      - {values: [1, 2], const: $offset}
    options: {offset: $offset}
    steps:
      - {}
      - inputs: {in0: {shape: [5, 9]}, in1: {values: [2, 0]}}

  - name: refused
    matrix:
      fault:
        zero_stride: {begin: 0, stride: 0, message: must not be 0}
        no_such_index: {begin: 4, stride: 1, message: out of range}
    inputs:
      - {shape: [4]}
      - {values: [$begin]}
      - {values: [4]}
      - {values: [$stride]}
    options: {shrink_axis_mask: 1}
    error: $message

  - name: converted
    convert: {raw_op: StridedSlice, attributes: {ellipsis_mask: 1, new_axis_mask: 4, end_mask: 2}}
    inputs:
      - {name: input, shape: [2, 3, 7]}
      - {name: begin, values: [0, 1, 0], const: true}
      - {name: end, values: [0, 0, 0], const: true}
      - {name: strides, values: [1, 2, 1], const: true}
