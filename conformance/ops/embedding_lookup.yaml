version: 1
op: EMBEDDING_LOOKUP
shared:
  - &ids {type: int32, shape: [9], range: [0, 4]}
cases:
  - name: copied
    matrix: {type: [float16, bfloat16, float32, float64, int2, int4, int8, int16, int32, int64,
                    uint4, uint8, uint16, uint32, uint64, bool, complex64, complex128,
                    float8_e4m3fn, float8_e5m2]}
    inputs: [*ids, {type: $type, shape: [5, 4, 3]}]
  - name: packed_rows_within_a_byte
    inputs: [*ids, {type: int4, shape: [5, 3]}]
    error: whole bytes
  - name: dequantized
    matrix:
      type: [int8, int4, int2]
      scales: {one: {quant: symmetric}, per_row: {quant: {axis: 0}}}
      columns: [12, 7]
      output: [float32, float16]
    exclude: [{columns: 7, output: float16}]
    inputs: [*ids, {type: $type, shape: [5, $columns], quant: $quant, const: true}]
    outputs: [{type: $output}]
  - name: legacy_uint8_holds_int8
    matrix: {output: [float32, float16]}
    inputs: [*ids, {type: uint8, shape: [5, 11], quant: {scale: 0.02, zero_point: 0}, const: true}]
    outputs: [{type: $output}]
  - name: blocks
    matrix: {type: [int4, int2], block: [4, 32, 256], output: [float32, float16]}
    inputs: [*ids, {type: $type, shape: [5, 256], quant: {block: $block}, const: true}]
    outputs: [{type: $output}]
  - name: tiled
    matrix:
      type: [int2, int4, uint4, int8, uint8, int16]
      layout:
        rows: {shape: [5, 64], block: [1, 32], zeros: null}
        uneven: {shape: [5, 3, 7], block: [2, 2, 3], zeros: {type: float32}}
      output: [float32, float16]
    inputs: [*ids, {type: $type, shape: $shape, quant: {block: $block, block_zero_points: $zeros}, const: true}]
    outputs: [{type: $output}]
    op_version: 6
  - name: bad_id
    matrix: {id: [-1, 5]}
    inputs: [{values: [0, $id]}, {shape: [5, 3]}]
    error: out of range
