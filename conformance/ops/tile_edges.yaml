# The matrix products at the edges of their microkernels' tiles. Those have up to 32 rows and up to
# 64 columns, and take up to 64 values of the depth in a step.
version: 1
op: FULLY_CONNECTED
shared:
  sizes: &sizes
    - {rows: 1, depth: 64, units: 63}
    - {rows: 1, depth: 129, units: 65}
    - {rows: 2, depth: 3, units: 7}
    - {rows: 3, depth: 5, units: 9}
    - {rows: 4, depth: 8, units: 16}
    - {rows: 5, depth: 9, units: 17}
    - {rows: 6, depth: 15, units: 15}
    - {rows: 7, depth: 17, units: 31}
    - {rows: 8, depth: 31, units: 32}
    - {rows: 9, depth: 33, units: 33}
    - {rows: 15, depth: 63, units: 47}
    - {rows: 16, depth: 64, units: 64}
    - {rows: 17, depth: 65, units: 49}
    - {rows: 33, depth: 127, units: 65}
cases:
  - name: float_and_integer
    matrix:
      types:
        float32: {type: float32, bias: float32, quant: none, stored: [-1, 1]}
        int8: {type: int8, bias: int32, quant: {axis: 0}, stored: [-127, 127]}
        int8_with_the_lowest: {type: int8, bias: int32, quant: symmetric, stored: [-128, -120]}
      size: *sizes
    inputs:
      - {type: $type, shape: [$rows, $depth]}
      - {type: $type, shape: [$units, $depth], range: $stored, const: true, quant: $quant}
      - {type: $bias, shape: [$units], const: true}

  - name: by_channel
    matrix:
      type: [int8, int4, int2]
      size: *sizes
    inputs:
      - {shape: [$rows, $depth], range: [-1, 4]}
      - {type: $type, shape: [$units, $depth], const: true, quant: {axis: 0}}
      - {shape: [$units], const: true}
    options: {asymmetric_quantize_inputs: true}

  - name: by_block
    matrix:
      type: [int4, int2]
      size: *sizes
    inputs:
      - {shape: [$rows, $((depth // 32 + 1) * 32)], range: [-1, 4]}
      - {type: $type, shape: [$units, $((depth // 32 + 1) * 32)], const: true, quant: {block: 32}}
      - {shape: [$units], const: true}
    options: {fused_activation_function: relu6}
    op_version: 12
