version: 1
op: RANDOM_STANDARD_NORMAL
cases:
  - name: seeded
    matrix:
      seeds: [{seed: 42, seed2: 7}, {seed: 0, seed2: -3}]
      shape: [[2, 3], [4, 50]]
    inputs: [{values: $shape, const: true}]
    options: {seed: $seed, seed2: $seed2}
    steps: 3
  - name: runtime_shape_continues_the_stream
    inputs: [{values: [2, 5]}]
    options: {seed: -1, seed2: 9}
    steps: [{}, {inputs: {in0: {values: [0, 3]}}}, {inputs: {in0: {values: [6, 3]}}}]
  - name: unseeded
    inputs: [{values: [40, 50], const: true}]
  - name: negative_shape
    inputs: [{values: [2, -1]}]
    error: shape is negative
