version: 1
op: TRANSPOSE
cases:
  - name: types
    matrix:
      type: [float32, int4, int8, int16, int32, int64, uint8, bool, float8_e4m3fn, float8_e5m2,
             float16, bfloat16, uint16, uint32, complex64, float64, uint64, uint4]
    inputs:
      - {type: $type, shape: [3, 9, 11]}
      - {values: [0, 2, 1], const: true}

  - name: permutations
    matrix:
      type: [float32, int8, int16]
      form:
        matrix: {shape: [67, 35], order: [1, 0]}
        one_tile: {shape: [8, 8], order: [1, 0]}
        to_channels_first: {shape: [2, 5, 7, 17], order: [0, 3, 1, 2]}
        to_channels_last: {shape: [2, 17, 5, 7], order: [0, 2, 3, 1]}
        image_to_planes: {shape: [1, 5, 7, 3], order: [0, 3, 1, 2]}
        planes_to_image: {shape: [1, 3, 5, 7], order: [0, 2, 3, 1]}
        heads: {shape: [2, 5, 3, 6], order: [0, 2, 1, 3]}
        reversed: {shape: [9, 2, 3, 10], order: [-1, -2, -3, -4]}
        rank_6: {shape: [2, 3, 2, 1, 4, 5], order: [4, 0, 5, 3, 2, 1]}
        unchanged: {shape: [2, 1, 3], order: [1, 0, 2]}
    inputs:
      - {type: $type, shape: $shape}
      - {values: $order, const: true}

  - name: runtime_order
    inputs:
      - {shape: [2, 3, 4]}
      - {values: [2, 0, 1]}
    steps:
      - {}
      - inputs: {in0: {shape: [5, 1, 6]}, in1: {values: [2, 1, 0]}}

  - name: empty
    inputs:
      - {shape: [2, 0]}
      - {values: [1, 0], const: true}

  - name: refused
    matrix:
      fault:
        repeated: {order: [1, 1], message: repeats axis 1}
        no_such_axis: {order: [0, 2], message: out of range}
        too_short: {order: [0], message: needs 2 axes}
    inputs:
      - {shape: [2, 3]}
      - {values: $order, const: true}
    error: $message

  - name: converted
    convert: {raw_op: Transpose}
    inputs:
      - {name: x, shape: [1, 4, 5, 6]}
      - {name: perm, values: [0, 3, 1, 2], const: true}
