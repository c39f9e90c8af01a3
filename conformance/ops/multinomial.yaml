version: 1
op: MULTINOMIAL
cases:
  - name: seeded
    matrix: {type: [int32, int64], samples: [1, 7], const: [true, false]}
    inputs: [{shape: [3, 11], special: [-inf, nan]}, {values: $samples, const: $const}]
    outputs: [{type: $type}]
    options: {seed: 5, seed2: 11}
    steps: 3
  - name: unseeded
    inputs: [{shape: [2, 6]}, {values: 2000, const: true}]
  - name: no_classes
    inputs: [{shape: [2, 0]}, {values: 3}]
    error: 1 or more classes
