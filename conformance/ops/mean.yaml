version: 1
op: MEAN
cases:
  - name: axes
    matrix:
      type: [float32, int8, uint8, int16, int32, int64]
      over:
        image: {shape: [2, 3, 5, 19], axes: [1, 2], keep: true}
        last: {shape: [7, 21], axes: -1, keep: false}
        alternate: {shape: [2, 3, 2, 1, 3, 4], axes: [0, -4, 2, 4], keep: false}
    inputs:
      - {type: $type, shape: $shape}
      - {values: $axes, const: true}
    options: {keep_dims: $keep}

  - name: edges
    matrix:
      over:
        everything: {shape: [3, 5], count: 2, axes: [1, 0]}
        no_axes: {shape: [3, 5], count: 0, axes: []}
        scalar: {shape: [], count: 1, axes: [0]}
        empty_axis: {shape: [3, 0], count: 1, axes: [1]}
        empty_output: {shape: [0, 3], count: 1, axes: [1]}
    inputs:
      - {type: float32, shape: $shape}
      - {shape: [$count], values: $axes, const: true}

  - name: axes_at_run_time
    inputs:
      - {type: float32, shape: [2, 3, 4]}
      - {values: [0]}
    steps:
      - {}
      - inputs: {in1: {values: [2]}}
      - inputs: {in0: {shape: [5, 9]}, in1: {values: [-1]}}

  - name: bad_axis
    inputs:
      - {type: float32, shape: [2, 3]}
      - {values: [2], const: true}
    error: out of range

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      scale: [0.125, 0.03125, 0.071]
    inputs:
      - {type: $type, shape: [4, 41], quant: {scale: 0.03125, zero_point: 0}}
      - {values: [0], const: true}
    outputs:
      - {quant: {scale: $scale, zero_point: 0}}

  - name: integers_of_nothing
    matrix:
      type: [int8, int32]
    inputs:
      - {type: $type, shape: [0, 3]}
      - {values: [0], const: true}

  - name: sum_beyond_int32
    inputs:
      - {type: int32, shape: [3, 9], range: [2000000000, 2147483647]}
      - {values: [1], const: true}

  - name: not_finite
    inputs:
      - {shape: [12, 11], special: [nan, inf, -inf]}
      - {values: [1], const: true}

  - name: converted
    convert: {raw_op: Mean, quantize: int8}
    inputs:
      - {name: input, shape: [1, 4, 5, 6]}
      - {name: axis, values: [1, 2], const: true}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {values: [0, 2], const: true}
