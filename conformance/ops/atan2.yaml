version: 1
op: ATAN2
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, float64]
    inputs:
      - {type: $type, shape: [3, 37], count: 2}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, -0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, -0.0, 1.5, -2]}
