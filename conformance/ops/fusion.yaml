# Neighbouring nodes that the planner fuses, or lets share memory, and look-alikes that it must not.
version: 1
shared:
  conv: &conv
    op: CONV_2D
    inputs:
      - x
      # Weights of a trained layer's size, so that RELU6 leaves most sums to be seen.
      - {shape: [$channels, 3, 3, $channels], range: [-0.1, 0.1], const: true}
      - {shape: [$channels], const: true}
    outputs: [convolved]
  pad: &pad
    op: PAD
    inputs: [x, {values: $amounts, const: true}]
    outputs: [padded]
cases:
  - name: residual
    op: CONV_2D
    matrix:
      channels: [5, 16, 72]
      addend: [x, other, row]
      activation: [none, relu]
    graphs:
      main:
        tensors:
          x: {shape: [1, 5, 7, $channels]}
          raw: {shape: [1, 5, 7, $channels]}
          row: {shape: [$channels]}
        nodes:
          - {<<: *conv, options: {fused_activation_function: $activation}}
          - {op: NEG, inputs: [raw], outputs: [other]}
          - {op: ADD, inputs: [$addend, convolved], outputs: [sum]}
          - {op: PRELU, inputs: [sum, {shape: [1, 1, $channels], const: true}], outputs: [bent]}
          - {op: RELU6, inputs: [bent], outputs: [y]}

  # The sum must not be written over an input that the convolution is still reading.
  - name: residual_of_an_intermediate
    op: CONV_2D
    defaults: {channels: 16}
    graphs:
      main:
        tensors: {raw: {shape: [1, 12, 12, 16]}}
        nodes:
          - {op: NEG, inputs: [raw], outputs: [x]}
          - op: CONV_2D
            inputs: [x, {shape: [16, 1, 1, 16], const: true}, {shape: [16], const: true}]
            outputs: [convolved]
          - {op: ADD, inputs: [convolved, x], outputs: [x2], options: {fused_activation_function: relu}}
          - op: FULLY_CONNECTED
            inputs: [x2, {shape: [16, 16], const: true}, null]
            outputs: [dense]
            options: {keep_num_dims: true}
            op_version: 6
          - {op: ADD, inputs: [x2, dense], outputs: [y]}

  - name: residual_of_one_column
    op: CONV_2D
    graphs:
      main:
        tensors: {x: {shape: [1, 5, 7, 9]}}
        nodes:
          - {op: CONV_2D, inputs: [x, {shape: [1, 3, 3, 9], const: true}, {shape: [1], const: true}], outputs: [convolved]}
          - {op: ADD, inputs: [convolved, {shape: [1, 5, 7, 1]}], outputs: [sum]}
          - {op: PRELU, inputs: [sum, {shape: [1, 1, 1], const: true}], outputs: [y]}

  - name: addend_broadcasts
    op: CONV_2D
    matrix:
      shape: [[1], [7, 16], [5, 1, 16], [3, 5, 7, 16]]
    defaults: {channels: 16}
    graphs:
      main:
        tensors: {x: {shape: [1, 5, 7, 16]}}
        nodes:
          - *conv
          - {op: ADD, inputs: [convolved, {shape: $shape}], outputs: [y]}

  - name: result_is_needed_twice
    op: CONV_2D
    defaults: {channels: 8}
    graphs:
      main:
        tensors: {x: {shape: [1, 4, 4, 8]}}
        nodes:
          - *conv
          - {op: RELU, inputs: [convolved], outputs: [y]}
        outputs: [convolved, y]

  - name: padded
    op: PAD
    matrix:
      types:
        float32: {type: float32, bias: float32}
        int8: {type: int8, bias: int32}
      layer:
        full: {op: CONV_2D, filters: 6, outputs: 6}
        depthwise: {op: DEPTHWISE_CONV_2D, filters: 1, outputs: 5}
      pad:
        spatial: {amounts: [[0, 0], [0, 4], [3, 1], [0, 0]], channels: 5}
        channels: {amounts: [[0, 0], [1, 1], [1, 1], [1, 1]], channels: 3}
      padding: [same, valid]
    graphs:
      main:
        tensors: {x: {type: $type, shape: [2, 6, 11, $channels]}}
        nodes:
          - *pad
          - op: $op
            inputs:
              - padded
              - {type: $type, shape: [$filters, 3, 3, 5], const: true}
              - {type: $bias, shape: [$outputs], const: true}
            outputs: [y]
            options: {padding: $padding, stride_w: 2}

  # A reshape shares its input's memory, so neither may be overwritten while the other is unread.
  - name: shared_memory
    op: RESHAPE
    graphs:
      main:
        tensors: {x: {shape: [4, 6]}}
        nodes:
          - {op: ADD, inputs: [x, x], outputs: [doubled]}
          - {op: RESHAPE, inputs: [doubled, {values: [24], const: true}], outputs: [flat]}
          - {op: TANH, inputs: [flat], outputs: [bent]}
          - {op: MUL, inputs: [doubled, x], outputs: [product]}
          - {op: RESHAPE, inputs: [product, {values: [24], const: true}], outputs: [kept]}
          - {op: NEG, inputs: [product], outputs: [negated]}
          - {op: RESHAPE, inputs: [x, {values: [24], const: true}], outputs: [same]}
          - {op: SUB, inputs: [same, bent], outputs: [difference]}
        outputs: [kept, negated, same, difference]
