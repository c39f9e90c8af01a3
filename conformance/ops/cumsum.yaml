version: 1
op: CUMSUM
cases:
  - name: directions
    matrix:
      type: [float32, int32, int64]
      exclusive: [false, true]
      reverse: [false, true]
      axis: [1, -1]
    inputs:
      - {type: $type, shape: [2, 5, 1, 11]}
      - {values: $axis, const: true}
    options: {exclusive: $exclusive, reverse: $reverse}

  - name: axis_at_run_time
    inputs:
      - {shape: [3, 1, 4]}
      - {values: 0}
    steps:
      - {}
      - inputs: {in1: {values: 1}}
      - inputs: {in0: {shape: [2, 1, 2, 3, 1, 2]}, in1: {values: -3}}
      - inputs: {in0: {shape: [0, 3]}, in1: {values: 0}}

  - name: bad_axis
    inputs:
      - {shape: [3]}
      - {values: 1}
    error: out of range
