version: 1
op: STABLEHLO_RNG_BIT_GENERATOR
cases:
  - name: bits
    matrix:
      type: [int32, int64, uint32, uint64]
      of:
        - {algorithm: default, state: 2}
        - {algorithm: philox, state: 3}
        - {algorithm: threefry, state: 2}
    inputs: [{type: uint64, shape: [$state]}]
    outputs: [{shape: [$state]}, {type: $type, shape: [3, 7]}]
    options: {algorithm: $algorithm}

  - name: position_carries
    matrix:
      algorithm: [philox, threefry]
    inputs: [{type: uint64, values: [81985529216486895, 4294967294]}]
    outputs: [{shape: [2]}, {type: uint32, shape: [20]}]
    options: {algorithm: $algorithm}
    steps: 1

  - name: long_state
    inputs: [{type: uint64, shape: [3]}]
    outputs: [{shape: [3]}, {type: uint32, shape: [4]}]
    options: {algorithm: threefry}
    error: the state must be two numbers
