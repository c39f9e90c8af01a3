version: 1
op: REDUCE_MIN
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

  - name: truth
    matrix:
      type: [bool]
      over:
        image: {shape: [2, 3, 5, 19], axes: [1, 2], keep: true}
        last: {shape: [7, 21], axes: -1, keep: false}
        alternate: {shape: [2, 3, 2, 1, 3, 4], axes: [0, -4, 2, 4], keep: false}
    inputs:
      - {type: $type, shape: $shape, choices: [true, true, true, true, true, true, true, true, true, true, true, false]}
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

  - name: not_finite
    inputs:
      - {shape: [12, 11], special: [nan, inf, -inf]}
      - {values: [1], const: true}

  - name: only_infinities
    inputs:
      - {shape: [2, 9], values: [inf]}
      - {values: [1], const: true}
    reference: builtin_kernels
    reason: Unlike all of TensorFlow's other kernels, the reference one gives a finite number.

  - name: rescaled
    inputs:
      - {type: int8, shape: [2, 3]}
      - {values: [1], const: true}
    outputs:
      - {quant: {range: [-1, 1]}}
    error: quantized alike

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {values: [0, 2], const: true}
