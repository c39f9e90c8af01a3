version: 1
op: REVERSE_SEQUENCE
cases:
  - name: types
    matrix:
      type: [float32, int16, int32, int64, uint8]
    inputs:
      - {type: $type, shape: [4, 5, 3]}
      - {values: [5, 0, 1, 4]}
    options: {seq_dim: 1, batch_dim: 0}

  - name: axes
    matrix:
      axes: [{time: 0, batch: 1}, {time: 3, batch: 1}, {time: 1, batch: 3}, {time: 2, batch: 0}]
    inputs:
      - {shape: [4, 4, 4, 4]}
      - {type: int64, shape: [4], range: [0, 4]}
    options: {seq_dim: $time, batch_dim: $batch}

  - name: bad_length
    matrix:
      length: [-1, 4]
    inputs:
      - {shape: [2, 3]}
      - {values: [1, $length]}
    options: {seq_dim: 1, batch_dim: 0}
    error: between 0 and 3
