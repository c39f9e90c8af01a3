version: 1
op: REDUCE_ALL
cases:
  - name: axes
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
        everything: {shape: [2, 1], count: 2, axes: [1, 0]}
        no_axes: {shape: [3, 5], count: 0, axes: []}
        scalar: {shape: [], count: 1, axes: [0]}
        empty_axis: {shape: [3, 0], count: 1, axes: [1]}
        empty_output: {shape: [0, 3], count: 1, axes: [1]}
    inputs:
      - {type: bool, shape: $shape}
      - {shape: [$count], values: $axes, const: true}

  - name: axes_at_run_time
    inputs:
      - {type: bool, shape: [2, 3, 4]}
      - {values: [0]}
    steps:
      - {}
      - inputs: {in1: {values: [2]}}
      - inputs: {in0: {shape: [5, 9]}, in1: {values: [-1]}}

  - name: bad_axis
    inputs:
      - {type: bool, shape: [2, 3]}
      - {values: [2], const: true}
    error: out of range
