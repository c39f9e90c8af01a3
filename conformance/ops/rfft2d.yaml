version: 1
op: RFFT2D
cases:
  - name: sizes
    matrix:
      size:
        frames: {shape: [7, 1, 64], lengths: [1, 64]}
        shortest: {shape: [3, 1, 2], lengths: [1, 2]}
        square: {shape: [8, 8], lengths: [8, 8]}
        padded: {shape: [2, 3, 3, 5], lengths: [4, 16]}
        cropped: {shape: [3, 9, 11], lengths: [2, 4]}
        no_matrices: {shape: [0, 4, 4], lengths: [4, 4]}
    inputs: [{shape: $shape}, {values: $lengths, const: true}]
  - name: audio_frames
    threads: [1, 2]
    inputs: [{shape: [21, 1, 400]}, {values: [1, 512], const: true}]
  - name: runtime_lengths
    inputs: [{shape: [2, 4, 6]}, {values: [4, 8]}]
    steps: [{}, {inputs: {in1: {values: [8, 4]}}}]
  - name: bad_lengths
    matrix: {lengths: [[4, 6], [0, 4], [-4, 4]]}
    inputs: [{shape: [4, 4]}, {values: $lengths}]
    error: powers of two
