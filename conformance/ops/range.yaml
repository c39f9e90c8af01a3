version: 1
op: RANGE
cases:
  - name: integers
    matrix:
      type: [int32, int64]
      sequence:
        rising: {start: 2, limit: 11, delta: 3}
        falling: {start: 5, limit: -6, delta: -4}
        empty: {start: 3, limit: 3, delta: 1}
    inputs:
      - {type: $type, values: $start}
      - {type: $type, values: $limit}
      - {type: $type, values: $delta}

  - name: beyond_32_bits
    inputs:
      - {type: int64, values: -9000000000}
      - {type: int64, values: 9000000001}
      - {type: int64, values: 4500000000}

  - name: floats
    matrix:
      delta: [0.1, 0.25, 7.0]
    inputs:
      - {type: float32, range: [-2, 0]}
      - {type: float32, range: [1, 3]}
      - {values: $delta, const: true}
    steps: 3

  - name: constant
    inputs:
      - {values: 1.5, const: true}
      - {values: -1.0, const: true}
      - {values: -0.3, const: true}

  - name: refused
    matrix:
      fault:
        standing: {limit: 4.0, delta: 0.0, message: must lead from the start}
        leaving: {limit: 4.0, delta: -1.0, message: must lead from the start}
        not_a_number: {limit: nan, delta: 1.0, message: must lead from the start}
        endless: {limit: inf, delta: 1.0, message: too large}
    inputs:
      - {values: 0.0}
      - {type: float32, values: $limit}
      - {values: $delta}
    error: $message
