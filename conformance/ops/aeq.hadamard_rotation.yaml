version: 1
op: CUSTOM:aeq.hadamard_rotation
cases:
  - name: sizes
    matrix:
      size: [1, 2, 16, 256]
      batch: [[], [3], [2, 3], [2, 1, 3]]
    threads: [1, 2]
    inputs: [{shape: [$batch, $(3 * size)]}]
    outputs: [{shape: [$batch, $(3 * size)]}]
    options: {hadamard_size: $size, random_binary_vector: [1, 1]}

  - name: signs_have_no_effect
    inputs: [{shape: [2, 4]}]
    outputs: [{shape: [2, 4]}]
    options: {hadamard_size: 4, random_binary_vector: [1, -1, -1, 1]}

  - name: resized
    inputs: [{shape: [1, 32]}]
    outputs: [{shape: [1, 32]}]
    options: {hadamard_size: 8}
    steps:
      - {}
      - inputs: {in0: {shape: [5, 32]}}

  - name: bad_size
    matrix:
      size: [null, -4, 6, 8]
    inputs: [{shape: [2, 12]}]
    options: {hadamard_size: $size}
    error: power of two that divides
