version: 1
op: TOPK_V2
cases:
  - name: sizes
    matrix:
      type: [float32, int8, uint8, int16, int32, int64]
      of:
        few: {shape: [2, 3, 301], k: 5}
        all: {shape: [33], k: 33}
        one: {shape: [4, 7], k: 1}
    inputs:
      - {type: $type, shape: $shape}
      - {values: $k, const: true}

  - name: ties
    inputs:
      - {shape: [3, 40], choices: [-inf, -0.0, 0, 1, inf]}
      - {values: 25, const: true}

  - name: int16_indices
    inputs:
      - {shape: [3, 20]}
      - {type: int16, quant: none, values: 4, const: true}
    outputs:
      - {}
      - {type: int16, quant: none}

  - name: k_at_run_time
    inputs:
      - {shape: [2, 9]}
      - {values: 3}
    steps:
      - {}
      - inputs: {in1: {values: 8}}

  - name: bad_k
    matrix:
      k: [-1, 4]
    inputs:
      - {shape: [3]}
      - {values: $k, const: true}
    error: k must be from 0 to 3

  - name: converted
    convert: {raw_op: TopKV2}
    inputs:
      - {name: input, shape: [3, 10]}
      - {name: k, values: 3, const: true}
