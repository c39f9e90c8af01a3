version: 1
op: BATCH_MATMUL
shared:
  types: &types
    float32: {left: float32, right: float32, output: float32, quant: null}
    hybrid: {left: float32, right: int8, output: float32, quant: null}
    int8: {left: int8, right: int8, output: int8, quant: null}
    int32_output: {left: int8, right: int8, output: int32, quant: null}
    int16: {left: int16, right: int16, output: int16, quant: null}
    int16_by_int8: {left: int16, right: int8, output: int16, quant: symmetric}
    float16: {left: float16, right: float16, output: float16, quant: null}
cases:
  - name: adjoints
    matrix:
      types: *types
      x: {plain: {adj_x: false, a: [5, 19]}, adjoint: {adj_x: true, a: [19, 5]}}
      y: {plain: {adj_y: false, b: [19, 70]}, adjoint: {adj_y: true, b: [70, 19]}}
    inputs:
      - {type: $left, shape: [2, $a]}
      - {type: $right, shape: [2, $b], quant: $quant}
    outputs: [{type: $output}]
    options: {adj_x: $adj_x, adj_y: $adj_y}

  - name: batches
    matrix:
      types: *types
      batches:
        none: {a: [], b: []}
        one_right: {a: [2, 3], b: [1]}
        one_left: {a: [], b: [3]}
        crossed: {a: [2, 1, 3], b: [4, 1]}
    inputs:
      - {type: $left, shape: [$a, 3, 6]}
      - {type: $right, shape: [$b, 6, 5], const: true, quant: $quant}
    outputs: [{type: $output}]

  - name: hybrid_asymmetric
    matrix:
      weights: {per_tensor: {quant: symmetric}, per_channel: {quant: {axis: 2}}}
    inputs:
      - {shape: [2, 7, 9], range: [-1, 4]}
      - {type: int8, shape: [1, 9, 21], const: true, quant: $quant}
    options: {asymmetric_quantize_inputs: true}

  - name: scales_by_column
    matrix:
      type: [int8, int16]
      y: {plain: {adj_y: false, b: [19, 37], axis: 2}, adjoint: {adj_y: true, b: [37, 19], axis: 1}}
    inputs:
      - {type: $type, shape: [2, 25, 19]}
      - {type: int8, shape: [2, $b], const: true, quant: {axis: $axis}}
    options: {adj_y: $adj_y}

  - name: tiled
    matrix:
      weights:
        centred_int2: {stored: int2, zeros: {type: float32, shape: [1, 1, 1], values: [-0.5]}}
        int4: {stored: int4, zeros: null}
        uint8: {stored: uint8, zeros: {range: [120, 135]}}
      x: {plain: {adj_x: false, a: [5, 19]}, adjoint: {adj_x: true, a: [19, 5]}}
      y: {plain: {adj_y: false, b: [19, 21]}, adjoint: {adj_y: true, b: [21, 19]}}
      batches: {paired: {left: [3], right: 3}, one_right: {left: [2, 3], right: 1}, one_left: {left: [], right: 3}}
    inputs:
      - {type: int8, shape: [$left, $a]}
      - {type: $stored, shape: [$right, $b], const: true, quant: {block: [2, 8, 3], block_zero_points: $zeros}}
    options: {adj_x: $adj_x, adj_y: $adj_y}
    op_version: 5

  - name: resized
    matrix:
      type: [float32, float16, int8]
    inputs: [{type: $type, shape: [2, 1, 4]}, {type: $type, shape: [2, 4, 3]}]
    threads: [1, 2]
    steps:
      - {}
      - inputs: {in0: {shape: [3, 101, 90]}, in1: {shape: [3, 90, 33]}}

  - name: empty
    matrix:
      size: {no_rows: {rows: 0, depth: 3}, no_depth: {rows: 2, depth: 0}}
    inputs: [{shape: [2, $rows, $depth]}, {shape: [2, $depth, 4]}]

  - name: inner_sizes_differ
    inputs: [{shape: [2, 3]}, {shape: [4, 2]}]
    error: inner sizes must match

  - name: batches_differ
    inputs: [{shape: [2, 2, 3]}, {shape: [3, 3, 2]}]
    error: do not broadcast

  - name: converted
    convert: {raw_op: BatchMatMulV2, attributes: {adj_y: true}, quantize: int8}
    inputs: [{name: x, shape: [2, 5, 8]}, {name: y, shape: [2, 7, 8]}]

  - name: int8_to_float
    matrix:
      form:
        plain: {left: [3, 5, 7], right: [3, 7, 4], adjoint: false}
        adjoint: {left: [3, 7, 5], right: [4, 7], adjoint: true}
    inputs:
      - {type: int8, shape: $left, quant: {axis: 2}}
      - {type: int8, shape: $right, const: true}
    outputs: [{type: float32}]
    options: {adj_x: $adjoint, adj_y: $adjoint}
