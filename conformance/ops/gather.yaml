version: 1
op: GATHER
cases:
  - name: types
    matrix:
      type: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool, string]
    inputs:
      - {type: $type, shape: [7]}
      - {type: int32, shape: [2, 5], range: [0, 6]}

  - name: rows
    matrix:
      type: [float32, int8, int4]
      index: [int16, int32, int64]
    inputs:
      - {type: $type, shape: [9, 6], const: true}
      - {type: $index, shape: [2, 4], range: [0, 8], quant: none}

  - name: axes
    matrix:
      form:
        middle: {axis: 1, batch_dims: 0, indices: [2, 2]}
        last: {axis: -1, batch_dims: 0, indices: [5]}
        scalar_index: {axis: 2, batch_dims: 0, indices: []}
        no_indices: {axis: 0, batch_dims: 0, indices: [0]}
        batched: {axis: 1, batch_dims: 1, indices: [2, 5]}
        batched_with_gap: {axis: 3, batch_dims: 1, indices: [2, 2, 2]}
        batch_from_the_end: {axis: 2, batch_dims: -1, indices: [2, 3, 5]}
        one_for_each_batch: {axis: 2, batch_dims: 2, indices: [2, 3]}
    inputs:
      - {shape: [2, 3, 4, 3]}
      - {type: int32, shape: $indices, range: [0, 2]}
    options: {axis: $axis, batch_dims: $batch_dims}

  - name: resized
    inputs:
      - {type: string, shape: [4]}
      - {values: [3, 0]}
    steps:
      - {}
      - inputs: {in0: {shape: [9]}, in1: {shape: [4], values: [8, 8, 1, 5]}}
      - inputs: {in1: {shape: [0]}}

  - name: bad_index
    matrix:
      index: [-1, 4, 4294967296]
    inputs:
      - {shape: [4, 2]}
      - {type: int64, values: [0, $index]}
    error: an index is out of range

  - name: unlike_batches
    inputs:
      - {shape: [2, 3]}
      - {values: [[0], [0], [0]]}
    options: {axis: 1, batch_dims: 1}
    error: batch dimensions must match

  - name: converted
    convert: {raw_op: GatherV2}
    inputs:
      - {name: params, shape: [3, 5, 2]}
      - {name: indices, type: int32, shape: [4], range: [0, 4]}
      - {name: axis, values: 1, const: true}
