version: 1
op: REDUCE_PROD
cases:
  - name: axes
    matrix:
      type: [float32, int32, int64]
      over:
        image: {shape: [2, 3, 5, 19], axes: [1, 2], keep: true}
        last: {shape: [7, 21], axes: -1, keep: false}
        alternate: {shape: [2, 3, 2, 1, 3, 4], axes: [0, -4, 2, 4], keep: false}
    inputs:
      - {type: $type, shape: $shape, nonzero: true}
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

  - name: quantized
    matrix:
      type: [int8, int16]
      over:
        first: {shape: [3, 17], axes: [0]}
        last: {shape: [17, 2], axes: [1]}
        apart: {shape: [2, 17, 2], axes: [0, 2]}
        single: {shape: [17, 1], axes: [1]}
    inputs:
      - {type: $type, shape: $shape}
      - {values: $axes, const: true}

  - name: not_quantized
    matrix:
      type: [int8, uint8, int16]
    inputs:
      - {type: $type, shape: [9, 3], quant: none}
      - {values: [1], const: true}
    outputs:
      - {quant: none}
