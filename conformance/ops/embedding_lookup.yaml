version: 1
op: EMBEDDING_LOOKUP
shared:
  - &ids {type: int32, shape: [9], range: [0, 4]}
cases:
  - name: copied
    matrix: {type: [float32, float16, int8, uint8, int16, int32, int64]}
    inputs: [*ids, {type: $type, shape: [5, 2, 3]}]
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
    inputs: [*ids, {type: uint8, shape: [5, 11], quant: {scale: 0.02, zero_point: 0}, const: true}]
    outputs: [{type: float32}]
  - name: blocks
    matrix: {output: [float32, float16]}
    inputs: [*ids, {type: int4, shape: [5, 64], quant: {block: 32}, const: true}]
    outputs: [{type: $output}]
  - name: bad_id
    matrix: {id: [-1, 5]}
    inputs: [{values: [0, $id]}, {shape: [5, 3]}]
    error: out of range
