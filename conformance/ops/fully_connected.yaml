version: 1
op: FULLY_CONNECTED
shared:
  types: &types
    float32: {type: float32, bias: float32, quant: none}
    int8: {type: int8, bias: int32, quant: symmetric}
    int8_per_channel: {type: int8, bias: int32, quant: {axis: 0}}
    uint8: {type: uint8, bias: int32, quant: {scale: 0.008, zero_point: 119}}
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
      size:
        - {rows: 1, depth: 32, units: 4, block: 32}
        - {rows: 7, depth: 192, units: 70, block: 64}
    inputs:
      - {shape: [$rows, $depth], range: [-1, 4]}
      - {type: int4, shape: [$units, $depth], const: true, quant: {block: $block}}
      - {shape: [$units], const: true}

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
