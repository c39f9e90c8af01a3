version: 1
op: BUCKETIZE
cases:
  - name: types
    matrix:
      type: [float32, float64, int32, int64]
    inputs:
      - {type: $type, shape: [3, 11], choices: [-9, -2, -1, 0, 1, 2, 3, 9]}
    options: {boundaries: [-2.0, 0.0, 0.5, 2.0, 2.0, 3.5]}

  - name: not_finite
    inputs:
      - {shape: [17], special: [nan, inf, -inf]}
    options: {boundaries: [0.25]}

  - name: unsorted
    inputs:
      - {shape: [2]}
    options: {boundaries: [1.0, 0.0]}
    error: must be sorted
