version: 1
op: UNIDIRECTIONAL_SEQUENCE_LSTM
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
    - $other_gates_state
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
    outer: [$batches, 3]
    const: true
    activation: tanh
    cell_clip: 0.0
    proj_clip: 0.0
    asymmetric: false
    time_major: false
    other_gates_state: {<<: *state_weights, count: 3}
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
    time_major: $time_major
cases:
  - name: float_input
    defaults: *float
    matrix:
      kind:
        float32: {type: float32}
        symmetric: *hybrid
        asymmetric: {<<: *hybrid, asymmetric: true}
      variant: *variants
      order:
        batch_major: {time_major: false}
        time_major: {time_major: true, outer: [3, $batches]}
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
      order:
        batch_major: {time_major: false}
        time_major: {time_major: true, outer: [3, $batches]}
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
  - name: diagonal
    defaults:
      <<: *float
      input_gate_state: {shape: [$cells], const: true}
      other_gates_state: {shape: [$cells], const: true, count: 3}
    matrix:
      kind: {float32: {type: float32}, hybrid: *hybrid}
    inputs: *inputs
    options: {<<: *options, diagonal_recurrent_tensors: true}
    op_version: 4
  - name: cell_scales
    defaults: {<<: *integer, cell_quant: {scale: $(1 / steps_in_one)}, outer: [$batches, 40]}
    matrix:
      steps_in_one: [256, 512, 1024, 4096, 8192, 16384, 32768, 65536, 262144]
    inputs: *inputs
    outputs: *int8_output
    intermediates: *intermediates
    options: *options
  - name: long_hybrid_sequence  # long enough that an activation off by one bit would flip a step
    defaults: {<<: [*hybrid, *float], cells: 64, outer: [$batches, 200], asymmetric: true}
    inputs: *inputs
    options: *options
  - name: resized
    defaults: *float
    inputs: *inputs
    options: *options
    steps:
      - {}
      - inputs: {in0: {shape: [2, 6, 7]}}
      - {}
  - name: wide
    defaults: {<<: *float, depth: 90, cells: 72, outer: [$batches, 20], stored: [-0.1, 0.1]}
    inputs: *inputs
    options: *options
    threads: [1, 2]
  - name: wide_int8
    defaults: {<<: *integer, depth: 90, cells: 72, outer: [$batches, 20], stored: [-20, 20]}
    inputs: *inputs
    outputs: *int8_output
    intermediates: *intermediates
    options: *options
    threads: [1, 2]
  - name: no_intermediates
    defaults: *integer
    inputs: *inputs
    outputs: *int8_output
    options: *options
    error: needs 5 intermediate tensors
