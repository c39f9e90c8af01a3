version: 1
op: FAKE_QUANT
cases:
  - name: ranges
    matrix:
      bits: [2, 8, 16]
      range:
        both_signs: {min: -3.1, max: 2.5}
        positive: {min: 0, max: 6}
        negative: {min: -2, max: 0}
    inputs:
      - {shape: [3, 67], special: [nan, inf, -inf]}
    options: {min: $min, max: $max, num_bits: $bits}

  - name: no_bits
    inputs:
      - {shape: [3]}
    options: {min: -1, max: 1, num_bits: 0}
    error: 1 to 16 bits
