version: 1
op: LSTM
shared:
  - &input_weights {type: $type, shape: [$cells, $depth], range: $stored, quant: $quant, const: $const}
  - &state_weights {type: $type, shape: [$cells, $width], range: $stored, quant: $quant, const: $const}
  - &peephole {type: $peephole_type, shape: [$cells], range: $peephole_range, quant: $peephole_quant, const: true}
  - &bias {type: $bias_type, shape: [$cells], range: $bias_range, const: true}
  - &norm {type: $norm_type, shape: [$cells], range: $norm_range, quant: $norm_quant, const: true}
  - &projection {type: $type, shape: [$width, $cells], range: $stored, quant: $quant, const: $const}
  - &projection_bias {type: $bias_type, shape: [$width], range: $bias_range, const: true}
  - &inputs
    - {type: $activations, shape: [$outer, $depth]}
    - $input_gate_input
    - {<<: *input_weights, count: 3}
    - $input_gate_state
    - {<<: *state_weights, count: 3}
    - $input_gate_peephole
    - $peephole
    - $peephole
    - $input_gate_bias
    - {<<: *bias, count: 3}
    - $projection
    - $projection_bias
    - {type: $activations, shape: [$batches, $width], quant: $output_quant, variable: true}
    - {type: $cell_type, shape: [$batches, $cells], quant: $cell_quant, variable: true}
    - $input_gate_norm
    - $norm
    - $norm
    - $norm
  - &plain
    batches: 2
    depth: 7
    cells: 8
    width: $cells
    outer: [$batches]
    const: true
    activation: tanh
    cell_clip: 0.0
    proj_clip: 0.0
    asymmetric: false
    input_gate_input: *input_weights
    input_gate_state: *state_weights
    input_gate_peephole: $peephole
    input_gate_bias: *bias
    input_gate_norm: $norm
    peephole: null
    norm: null
    projection: null
    projection_bias: null
  - &coupled
    {input_gate_input: null, input_gate_state: null, input_gate_peephole: null, input_gate_bias: null, input_gate_norm: null}
  - &projected {projection: *projection, projection_bias: *projection_bias, width: 5}
  - &variants
    plain: {cells: 19}
    coupled: *coupled
    peephole: {peephole: *peephole}
    projected: *projected
    unbiased_projection: {projection: *projection, width: 11}
    normalized: {norm: *norm, cells: 17}
    clipped: {<<: *projected, cell_clip: 0.6, proj_clip: 0.4}
    everything: {<<: [*coupled, *projected], peephole: *peephole, norm: *norm, cell_clip: 0.9}
  - &float
    <<: *plain
    activations: float32
    output_quant: none
    cell_type: float32
    cell_quant: none
    type: float32
    stored: [-1, 1]
    quant: none
    peephole_type: $type
    peephole_range: $stored
    peephole_quant: $quant
    bias_type: float32
    bias_range: [-1, 1]
    norm_type: float32
    norm_range: [-1, 1]
    norm_quant: none
  - &hybrid {type: int8, stored: [-127, 127], quant: symmetric}
  - &integer
    <<: [*hybrid, *plain]
    activations: int8
    output_quant: {scale: 0.008, zero_point: -7}
    cell_type: int16
    cell_quant: {scale: 0.00048828125}
    peephole_type: int16
    peephole_range: [-32767, 32767]
    peephole_quant: {scale: 0.00003}
    bias_type: int32
    bias_range: [-9000, 9000]
    norm_type: int16
    norm_range: [-32767, 32767]
    norm_quant: {scale: 0.00005}
  - &intermediates
    - {type: int16, quant: {scale: 0.0007}}
    - {type: int16, quant: {scale: 0.0005}}
    - {type: int16, quant: {scale: 0.0009}}
    - {type: int16, quant: {scale: 0.0002}}
    - {type: int8, quant: {scale: 0.007, zero_point: 3}}
  - &options
    fused_activation_function: $activation
    cell_clip: $cell_clip
    proj_clip: $proj_clip
    asymmetric_quantize_inputs: $asymmetric
cases:
  - name: float_input
    defaults: *float
    matrix:
      kind:
        float32: {type: float32}
        symmetric: *hybrid
        asymmetric: {<<: *hybrid, asymmetric: true}
      variant: *variants
    inputs: *inputs
    options: *options
    steps: 3
  - name: weights_marked_unsigned
    defaults: {<<: *float, type: uint8, stored: [129, 255], quant: symmetric, peephole: *peephole}
    inputs: *inputs
    options: *options
  - name: runtime_weights
    defaults: {<<: [*projected, *float], const: false}
    matrix:
      kind: {float32: {type: float32}, hybrid: *hybrid}
    inputs: *inputs
    options: *options
  - name: activations
    defaults: *float
    matrix:
      activation: [relu, relu6, relu_n1_to_1]
    inputs: *inputs
    options: *options
  - name: int8
    defaults: *integer
    matrix:
      variant: *variants
    inputs: *inputs
    outputs: &int8_output [{type: int8, quant: $output_quant}]
    intermediates: *intermediates
    options: *options
    steps: 4
  - name: missing_projection
    defaults: {<<: *float, width: 3}
    inputs: *inputs
    options: *options
    error: needs projection weights
  - name: half_an_input_gate
    defaults: {<<: *float, input_gate_bias: null}
    inputs: *inputs
    options: *options
    error: each gate needs the tensors that the others have
  - name: int8_products_in_8_bits
    defaults:
      <<: [*coupled, *projected, *integer]
      norm: *norm
      cell_quant: {scale: 0.000030517578125}
    matrix:
      clips: [{cell_clip: 0.0}, {cell_clip: 0.3, proj_clip: 0.4}]
      cells: [8, 19]
    inputs: *inputs
    outputs: *int8_output
    intermediates:
      - {type: int8, quant: {scale: 0.05}, count: 3}
      - {type: int16, quant: {scale: 0.0007}}
      - {type: int8, quant: {scale: 0.05, zero_point: 4}}
      - {type: int8, quant: {scale: 0.01, zero_point: -6}}
      - {type: int16, quant: {scale: 0.0005}}
      - {type: int8, quant: {scale: 0.03, zero_point: -11}}
      - {type: int8, quant: {scale: 0.02, zero_point: 9}}
      - {type: int16, quant: {scale: 0.0009}}
      - {type: int8, quant: {scale: 0.06, zero_point: 2}}
      - {type: int8, quant: {scale: 0.015, zero_point: 5}}
    options: *options
    steps: 4
  - name: basic_float32
    matrix: &basic
      size: [{batches: 1, cells: 4}, {batches: 3, cells: 11}]
      variable: [true, false]
    inputs:
      - {shape: [$batches, 5]}
      - {shape: [$batches, $cells], variable: $variable}
      - {shape: [$(4 * cells), $(5 + cells)], const: true}
      - {shape: [$(4 * cells)], const: true}
      - {shape: [$batches, $cells], variable: $variable}
    outputs: [{count: 4}]
    options: {kernel_type: basic, fused_activation_function: tanh}
    op_version: 2
    steps: 3
  - name: basic_uint8
    matrix: *basic
    inputs:
      - {type: uint8, shape: [$batches, 5], quant: &unit {scale: 0.0078125, zero_point: 128}}
      - {type: uint8, shape: [$batches, $cells], quant: *unit, variable: $variable}
      - {type: uint8, shape: [$(4 * cells), $(5 + cells)], quant: {scale: 0.02, zero_point: 120}, const: true}
      - {type: int32, shape: [$(4 * cells)], range: [-9000, 9000], quant: {scale: 0.00015625}, const: true}
      - {type: int16, shape: [$batches, $cells], quant: &state {scale: 0.00048828125}, variable: $variable}
    outputs:
      - {type: uint8, quant: *unit}
      - {type: int16, quant: *state}
      - {type: uint8, quant: *unit}
      - {type: int16, quant: {scale: 0.000244140625}}
    options: {kernel_type: basic, fused_activation_function: tanh}
    op_version: 2
    steps: 3
