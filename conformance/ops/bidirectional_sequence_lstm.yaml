version: 1
op: BIDIRECTIONAL_SEQUENCE_LSTM
shared:
  - &weights {type: $type, range: $stored, const: true}
  - &usual {aux: null, aux_weights: null, batches: 2, asymmetric: false}
  - &matrix
    kind:
      float32: {type: float32, stored: [-1, 1]}
      int8: {type: int8, stored: [-127, 127], asymmetric: true}
      uint8: {type: uint8, stored: [129, 255]}  # read as -127 to -1
    layout:
      time_major: {time_major: true, outer: [3, 2], merge: false, count: 2}
      time_major_merged: {time_major: true, outer: [3, 2], merge: true, count: 1}
      batch_major: {time_major: false, outer: [2, 3], merge: false, count: 2}
      # With more batches, TensorFlow looks for their state beyond its tensor.
      batch_major_merged: {time_major: false, outer: [1, 3], batches: 1, merge: true, count: 1}
    second_input:
      none: {aux: null}
      linked: {aux: {shape: [$outer, 7]}}
      weighted:
        aux: {shape: [$outer, 7]}
        aux_weights: {<<: *weights, shape: [8, 7]}
  - &options
    fused_activation_function: tanh
    time_major: $time_major
    merge_outputs: $merge
    asymmetric_quantize_inputs: $asymmetric
cases:
  - name: plain
    defaults: *usual
    matrix: *matrix
    inputs:
      - {shape: [$outer, 7]}
      - {<<: *weights, shape: [8, 7], count: 4}
      - {<<: *weights, shape: [8, 8], count: 4}
      - null
      - null
      - null
      - {shape: [8], const: true, count: 4}
      - null
      - null
      - {<<: *weights, shape: [8, 7], count: 4}
      - {<<: *weights, shape: [8, 8], count: 4}
      - null
      - null
      - null
      - {shape: [8], const: true, count: 4}
      - null
      - null
      - {shape: [$batches, 8], variable: true}
      - {shape: [$batches, 8], variable: true}
      - {shape: [$batches, 8], variable: true}
      - {shape: [$batches, 8], variable: true}
      - $aux
      - $aux_weights
      - $aux_weights
      - $aux_weights
      - $aux_weights
      - $aux_weights
      - $aux_weights
      - $aux_weights
      - $aux_weights
    outputs: [{count: $count}]
    options: *options
  - name: coupled_with_peepholes_and_projection
    defaults: *usual
    matrix: *matrix
    exclude: [{kind: uint8}, {layout: [time_major, batch_major_merged]}]
    inputs:
      - {shape: [$outer, 7]}
      - null
      - {<<: *weights, shape: [8, 7], count: 3}
      - null
      - {<<: *weights, shape: [8, 6], count: 3}
      - null
      - {<<: *weights, shape: [8], count: 2}
      - null
      - {shape: [8], const: true, count: 3}
      - {<<: *weights, shape: [6, 8]}
      - {shape: [6], const: true}
      - null
      - {<<: *weights, shape: [8, 7], count: 3}
      - null
      - {<<: *weights, shape: [8, 6], count: 3}
      - null
      - {<<: *weights, shape: [8], count: 2}
      - null
      - {shape: [8], const: true, count: 3}
      - {<<: *weights, shape: [6, 8]}
      - {shape: [6], const: true}
      - {shape: [$batches, 6], variable: true}
      - {shape: [$batches, 8], variable: true}
      - {shape: [$batches, 6], variable: true}
      - {shape: [$batches, 8], variable: true}
      - $aux
      - null
      - $aux_weights
      - $aux_weights
      - $aux_weights
      - null
      - $aux_weights
      - $aux_weights
      - $aux_weights
    outputs: [{count: $count}]
    options: {<<: *options, cell_clip: 0.9, proj_clip: 0.7}
