version: 1
op: ARG_MIN
cases:
  - name: axes
    matrix:
      type: [float32, int8, uint8, int32, bool]
      along:
        last: {shape: [2, 3, 37], axis: -1, index: int64}
        inner: {shape: [2, 1, 5, 3, 1, 2], axis: [2], index: int32}
    inputs:
      - {type: $type, shape: $shape}
      - {type: $index, values: $axis, const: true}
    outputs:
      - {type: $index}

  - name: ties
    matrix:
      type: [float32, int8]
    inputs:
      - {type: $type, shape: [9, 40], choices: [-1, 0, 2]}
      - {values: 1, const: true}

  - name: not_finite
    matrix:
      along:
        # With a NaN on the last axis, TensorFlow Lite gives an index that is out of range.
        first: {axis: 0, odd: nan}
        last: {axis: 1, odd: -0.0}
    inputs:
      - {shape: [19, 19], choices: [$odd, inf, -inf, -1, 0, 1, 2]}
      - {values: $axis, const: true}

  - name: axis_at_run_time
    inputs:
      - {shape: [4, 5]}
      - {values: 0}
    steps:
      - {}
      - inputs: {in0: {shape: [9]}, in1: {values: -1}}

  - name: empty_axis
    inputs:
      - {shape: [2, 0]}
      - {values: 1, const: true}
    error: must not be empty

  - name: bad_axis
    inputs:
      - {shape: [2, 3]}
      - {values: -3, const: true}
    error: out of range
