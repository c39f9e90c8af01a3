version: 1
op: FULLY_CONNECTED
shared:
  types: &types
    float32: {type: float32, bias: float32, quant: none}
    int8: {type: int8, bias: int32, quant: symmetric}
    int8_per_channel: {type: int8, bias: int32, quant: {axis: 0}}
    uint8: {type: uint8, bias: int32, quant: {scale: 0.008, zero_point: 119}}
  # Weights in tiles: each stored type, type of scale and type of zero point.
  tiles: &tiles
    centred_int2: {stored: int2, scales: {type: float32}, zeros: {type: float32, shape: [1, 1], values: [-0.5]}}
    int4: {stored: int4, scales: {type: float16}, zeros: null}
    uint4: {stored: uint4, scales: {type: bfloat16}, zeros: {type: int8, range: [6, 9]}}
    int8: {stored: int8, scales: {type: float32}, zeros: {type: int32}}
    uint8: {stored: uint8, scales: {type: float16}, zeros: {type: int16, range: [120, 135]}}
    int16: {stored: int16, scales: {type: float32}, zeros: {type: float32}}
cases:
  - name: sizes
    matrix:
      types: *types
      size:
        - {rows: 1, depth: 1, units: 2}
        - {rows: 1, depth: 131, units: 10}
        - {rows: 2, depth: 18, units: 29}
        - {rows: 5, depth: 64, units: 65}
        - {rows: 101, depth: 7, units: 44}
    inputs:
      - {type: $type, shape: [$rows, $depth]}
      - {type: $type, shape: [$units, $depth], const: true, quant: $quant}
      - {type: $bias, shape: [$units], const: true}

  - name: shapes_without_bias
    matrix:
      types: *types
      layout:
        kept: {shape: [2, 3, 12], keep: true}
        flattened: {shape: [2, 3, 2, 6], keep: false}
    inputs:
      - {type: $type, shape: $shape}
      - {type: $type, shape: [9, 12], const: true, quant: $quant}
      - null
    options: {keep_num_dims: $keep, fused_activation_function: relu}
    op_version: 6

  # Powers of two make exact halves common, where rounding once differs from rounding twice.
  - name: rounding
    matrix:
      types:
        int8: {type: int8, zero: 0}
        uint8: {type: uint8, zero: 128}
      scale: [0.5, 2, 4, 16]
    inputs:
      - {type: $type, shape: [40, 4], range: [$(zero - 9), $(zero + 9)], quant: {scale: 1, zero_point: $(zero + 2)}}
      - {type: $type, shape: [18, 4], range: [$(zero - 5), $(zero + 5)], const: true, quant: {scale: 1, zero_point: $zero}}
      - {type: int32, shape: [18], range: [-20, 20], const: true}
    outputs: [{type: $type, quant: {scale: $scale, zero_point: $(zero - 7)}}]

  - name: weights_with_a_zero_point
    inputs:
      - {type: int8, shape: [3, 9]}
      - {type: int8, shape: [5, 9], const: true, quant: {scale: 0.008, zero_point: 11}}
      - {type: int32, shape: [5], const: true}

  - name: runtime_weights_resized
    matrix:
      types: *types
    inputs:
      - {type: $type, shape: [1, 10]}
      - {type: $type, shape: [7, 10], quant: $quant}
      - {type: $bias, shape: [7]}
    steps:
      - {repeat: 2}
      - inputs: {in0: {shape: [13, 10]}}

  - name: input_does_not_fit
    inputs: [{shape: [2, 5]}, {shape: [3, 4], const: true}, {shape: [3], const: true}]
    error: does not fit the weights

  - name: hybrid
    matrix:
      weights:
        int8: {type: int8, quant: symmetric}
        per_channel: {type: int8, quant: {axis: 0}}
        int4: {type: int4, quant: {axis: 0}}
        int2: {type: int2, quant: symmetric}
      asymmetric: [false, true]
      size:
        - {rows: 1, depth: 131, units: 10}
        - {rows: 101, depth: 7, units: 70}
    inputs:
      - {shape: [$rows, $depth], range: [-1, 4]}
      - {type: $type, shape: [$units, $depth], const: true, quant: $quant}
      - {shape: [$units], const: true}
    options: {asymmetric_quantize_inputs: $asymmetric}

  # The row's scale is 1, and the float just below a half must go the same way on every processor.
  - name: hybrid_near_a_half
    matrix:
      row:
        symmetric: {asymmetric: false, lowest: -127}
        asymmetric: {asymmetric: true, lowest: -128}
    inputs:
      - {shape: [2, 64], values: [127, 0.49999997, -0.49999997, 0.5, 1.5, 2.5, -2.5, $lowest]}
      - {type: int8, shape: [5, 64], const: true}
      - {shape: [5], const: true}
    options: {asymmetric_quantize_inputs: $asymmetric}

  # The bytes are signed. Converters never write -128, and TensorFlow's x86 code gets it wrong.
  - name: hybrid_marked_uint8
    matrix:
      asymmetric: [false, true]
    inputs:
      - {shape: [3, 37]}
      - {type: uint8, shape: [19, 37], choices: [0, 1, 77, 127, 129, 200, 255], const: true, quant: {scale: 0.008}}
      - {shape: [19], const: true}
    options: {asymmetric_quantize_inputs: $asymmetric}

  - name: blockwise
    matrix:
      input: [float32, float16]
      weights: [int4, int2]
      size:
        - {rows: 1, depth: 32, units: 4, block: 32}
        - {rows: 7, depth: 192, units: 70, block: 64}
        - {rows: 2, depth: 512, units: 1, block: 256}
        - {rows: 3, depth: 42, units: 5, block: 3}
    inputs:
      - {type: $input, shape: [$rows, $depth], range: [-1, 4]}
      - {type: $weights, shape: [$units, $depth], const: true, quant: {block: $block}}
      - {shape: [$units], const: true}

  - name: blockwise_activations
    matrix:
      activation: [relu, relu6, tanh]
    inputs:
      - {shape: [2, 3, 128], range: [-1, 1]}
      - {type: int4, shape: [8, 128], const: true, quant: {block: 32, block_zero_points: {values: [0]}}}
      - null
    options: {fused_activation_function: $activation, keep_num_dims: true}
    op_version: 12

  - name: block_size_with_other_scales_or_zero_points
    matrix:
      quant:
        float32_scales: {given: {block: 32, block_scales: {type: float32}}}
        zero_points: {given: {block: 32, block_zero_points: {values: [1]}}}
    inputs: [{shape: [1, 64]}, {type: int4, shape: [4, 64], const: true, quant: $given}]
    error: float16 scale, and the zero point 0

  - name: tiled
    matrix:
      tiles: *tiles
      form:
        float32: {type: float32, bias: float32, asymmetric: false}
        asymmetric: {type: float32, bias: float32, asymmetric: true}
        float16: {type: float16, bias: float16, asymmetric: false}
        int8: {type: int8, bias: int32, asymmetric: false}
      block: [[1, 32], [4, 9]]
    inputs:
      - {type: $type, shape: [5, 64]}
      - {type: $stored, shape: [19, 64], const: true, quant: {block: $block, block_scales: $scales, block_zero_points: $zeros}}
      - {type: $bias, shape: [19], const: true}
    options: {asymmetric_quantize_inputs: $asymmetric}
    op_version: 17

  - name: tiled_with_shared_scales_resized
    matrix:
      type: [float32, float16, int8]
      scales: {by_unit: {shape: [33, 1]}, by_block: {shape: [1, 5]}, one: {shape: [1, 1]}}
    threads: [1, 2]
    inputs:
      - {type: $type, shape: [2, 1, 75]}
      - {type: int4, shape: [33, 75], quant: {block: [1, 16], block_scales: {shape: $shape}}}
      - null
    options: {fused_activation_function: relu6, keep_num_dims: true}
    steps:
      - {}
      - inputs: {in0: {shape: [3, 7, 75]}}

  - name: tiled_bias_has_its_own_scales
    inputs:
      - {type: int8, shape: [30, 8]}
      - {type: int2, shape: [19, 8], const: true, quant: {block: [1, 2147483647]}}
      - {type: int32, shape: [19], range: [-900, 900], quant: {scale: 0.003, axis: 0}}

  - name: tiled_halves_are_rounded_away_from_zero
    inputs:
      - {type: int8, shape: [40, 4], range: [-9, 9], quant: {scale: 1, zero_point: 2}}
      - {type: int4, shape: [18, 4], const: true, quant: {block: [1, 2], block_scales: {choices: [0.5, 1]}}}
    outputs: [{type: int8, quant: {scale: 2, zero_point: -7}}]

  - name: tiles_do_not_fit
    matrix:
      fault:
        rank: {quant: {block: [32]}, error: a positive size for each axis}
        scales: {quant: {block: [1, 32], block_scales: {shape: [4, 3]}}, error: scale for each block}
        scale_type: {quant: {block: [1, 32], block_scales: {type: int8, values: [1]}}, error: scale for each block}
        zero_points: {quant: {block: [1, 32], block_zero_points: {shape: [8]}}, error: zero point for each block}
    inputs: [{shape: [1, 64]}, {type: int4, shape: [4, 64], const: true, quant: $quant}]
    error: $error

  - name: a4w2
    matrix:
      spec: [int2_fp32_int4_e8m0_drq, cint2_fp32_int4_e8m0_drq]
      dilation: [0, 1.5]
      activation: [none, relu, tanh]
    threads: [1, 2]
    inputs:
      - {shape: [7, 96], range: [-0.9, 0.8]}
      - {type: int2, shape: [19, 96], range: [-2, 1], const: true, quant: {axis: 0}}
      - {shape: [19], const: true}
    options: {quant_spec: {spec: $spec, act_dilation: $dilation}, fused_activation_function: $activation}
    op_version: 16

  # Over 7, these lie on a power of two, or a few last places above it. Halves round to even.
  - name: a4w2_at_powers_of_two
    matrix:
      largest: [0, 7, 7.000001, 448, 448.00003, 448.0001, 448.0003, 0.006835938, 0.00683594, 0.00683595]
    inputs:
      - {shape: [2, 32], values: [$largest, $(largest / 2), $(largest * 2.5 / 7), $(0 - largest / 3)]}
      - {type: int2, shape: [4, 32], range: [-2, 1], const: true, quant: {axis: 0}}
    options: {quant_spec: {spec: cint2_fp32_int4_e8m0_drq, act_dilation: 0}}

  - name: a4w2_refused
    matrix:
      fault:
        no_dilation: {depth: 32, dilation: -1, error: act_dilation of 0 or more}
        part_of_a_block: {depth: 48, dilation: 0, error: whole blocks of 32}
    inputs: [{shape: [1, $depth]}, {type: int2, shape: [4, $depth], const: true, quant: {axis: 0}}]
    options: {quant_spec: {spec: int2_fp32_int4_e8m0_drq, act_dilation: $dilation}}
    error: $error

  - name: float16
    matrix:
      weights:
        float16: {type: float16, quant: none, bias: float16, const: true}
        float32_bias: {type: float16, quant: none, bias: float32, const: true}
        not_constant: {type: float16, quant: none, bias: float16, const: false}
        int8: {type: int8, quant: symmetric, bias: float32, const: true}
        int4: {type: int4, quant: {axis: 0}, bias: float32, const: true}
        int2: {type: int2, quant: {axis: 0}, bias: float32, const: true}
    inputs:
      - {type: float16, shape: [3, 36]}
      - {type: $type, shape: [19, 36], const: $const, quant: $quant}
      - {type: $bias, shape: [19], const: $const}
    options: {fused_activation_function: relu}
    steps:
      - {}
      - inputs: {in0: {shape: [11, 36]}}

  - name: block_does_not_divide
    inputs: [{shape: [1, 48]}, {type: int4, shape: [4, 48], const: true, quant: {block: 32}}]
    error: block size must divide

  - name: hybrid_activations
    matrix:
      activation: [relu6, tanh, sign_bit]
    inputs: [{shape: [2, 3, 5], range: [-2, 2]}, {type: int8, shape: [19, 5], const: true}, null]
    options: {fused_activation_function: $activation, keep_num_dims: true}

  - name: hybrid_resized_and_zeros
    inputs: [{shape: [2, 6]}, {type: int8, shape: [9, 6], const: true}, {shape: [9]}]
    options: {asymmetric_quantize_inputs: true}
    steps:
      - inputs: {in0: {values: [0]}}
      - inputs: {in0: {shape: [11, 6]}}

  - name: hybrid_runtime_weights
    inputs: [{shape: [2, 6]}, {type: int8, shape: [9, 6]}, {shape: [9]}]

  - name: narrow_weights
    matrix:
      type: [int4, int2]
      quant: {per_tensor: {scales: symmetric}, per_channel: {scales: {axis: 0}}}
    inputs:
      - {type: int8, shape: [3, 21]}
      - {type: $type, shape: [19, 21], const: true, quant: $scales}
      - {type: int32, shape: [19], const: true}

  - name: int16
    matrix:
      weights:
        int8: {type: int8, quant: symmetric}
        per_channel: {type: int8, quant: {axis: 0}}
        zero_point: {type: int8, quant: {scale: 0.008, zero_point: 11}}
        int4: {type: int4, quant: {axis: 0}}
        int2: {type: int2, quant: symmetric}
      bias: [int32, int64]
    inputs:
      - {type: int16, shape: [5, 75], special: true}
      - {type: $type, shape: [70, 75], const: true, quant: $quant}
      - {type: $bias, shape: [70], const: true}
    options: {quantized_bias_type: $bias, fused_activation_function: relu}

  - name: int16_weights
    matrix:
      weights:
        per_tensor: {quant: symmetric}
        per_channel: {quant: {axis: 0}}
        zero_point: {quant: {scale: 0.00003, zero_point: 1100}}
      bias: [int32, int64]
    threads: [1, 2]
    inputs:
      - {type: int16, shape: [5, 75], special: true}
      - {type: int16, shape: [70, 75], const: true, quant: $quant}
      - {type: $bias, shape: [70], const: true}
    options: {quantized_bias_type: $bias, fused_activation_function: relu}

  - name: int16_sums_beyond_32_bits
    inputs:
      - {type: int16, shape: [2, 1500], range: [30000, 32767]}
      - {type: int8, shape: [3, 1500], range: [-127, -100], const: true}
      - null
    outputs: [{type: int16, quant: {scale: 0.3}}]

  - name: int16_with_a_zero_point
    inputs:
      - {type: int16, shape: [1, 4], quant: {scale: 0.001, zero_point: 3}}
      - {type: int8, shape: [3, 4], const: true}
    error: zero point 0

  - name: int16_output
    inputs:
      - {type: uint8, shape: [9, 23]}
      - {type: uint8, shape: [37, 23], const: true, quant: {scale: 0.008, zero_point: 119}}
      - {type: int32, shape: [37], const: true}
    outputs: [{type: int16}]

  - name: shuffled
    matrix:
      rows: [1, 4]
    graphs:
      main:
        nodes:
          - op: FULLY_CONNECTED
            inputs:
              - {type: uint8, shape: [$rows, 48], quant: symmetric}
              - {type: uint8, shape: [40, 48], const: true}
              - {type: int32, shape: [40], const: true}
            outputs: [{name: result, type: int16}, {name: workspace, type: uint8, shape: [$rows, 48]}]
            options: {weights_format: shuffled4x16int8}
        outputs: [result]

  - name: sparse
    matrix:
      kind:
        float32: {input: float32, type: float32, bias: float32, quant: none, block: 1}
        float32_blocks: {input: float32, type: float32, bias: float32, quant: none, block: 4}
        hybrid: {input: float32, type: int8, bias: float32, quant: symmetric, block: 16}
        int8: {input: int8, type: int8, bias: int32, quant: symmetric, block: 16}
        int8_per_channel: {input: int8, type: int8, bias: int32, quant: {axis: 0}, block: 16}
    inputs:
      - {type: $input, shape: [30, 48]}
      - {type: $type, shape: [21, 48], quant: $quant, sparse: {block: [1, $block], density: 0.5}}
      - {type: $bias, shape: [21], const: true}
    options: {asymmetric_quantize_inputs: true}
    steps:
      - {}
      - inputs: {in0: {shape: [2, 48]}}

  - name: converted
    matrix:
      quantize: [dynamic_range, int16x8]
    convert: {raw_op: MatMul, quantize: $quantize}
    inputs:
      - {name: a, shape: [2, 40]}
      - {name: b, shape: [40, 33], const: true}
