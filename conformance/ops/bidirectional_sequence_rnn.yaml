version: 1
op: BIDIRECTIONAL_SEQUENCE_RNN
cases:
  - name: sequence
    defaults: {aux: null, forward_aux: null, backward_aux: null}
    matrix:
      kind:
        float32: {type: float32, asymmetric: false, stored: [-1, 1]}
        int8: {type: int8, asymmetric: true, stored: [-127, 127]}
        uint8: {type: uint8, asymmetric: false, stored: [129, 255]}  # read as -127 to -1
      order:
        time_major: {time_major: true, outer: [3, 2]}
        one_step: {time_major: true, outer: [1, 2]}
        batch_major: {time_major: false, outer: [2, 3]}
      outputs:
        merged: {merge: true, count: 1}
        apart: {merge: false, count: 2}
      second_input:
        none: {aux: null}
        linked: {aux: {shape: [$outer, 7]}}
        weighted:
          aux: {shape: [$outer, 7]}
          forward_aux: {type: $type, shape: [5, 7], range: $stored, const: true}
          backward_aux: {type: $type, shape: [4, 7], range: $stored, const: true}
    exclude:
      # With 8-bit weights, TensorFlow goes through the whole sequence once for each of its steps.
      - {kind: [int8, uint8], order: time_major}
      # Here it crashes, on the zero points that symmetric rows do not have.
      - {kind: uint8, order: one_step, outputs: merged}
    inputs:
      - {shape: [$outer, 7]}
      - {type: $type, shape: [5, 7], range: $stored, const: true}
      - {type: $type, shape: [5, 5], range: $stored, const: true}
      - {shape: [5], const: true}
      - {shape: [2, 5], variable: true}
      - {type: $type, shape: [4, 7], range: $stored, const: true}
      - {type: $type, shape: [4, 4], range: $stored, const: true}
      - {shape: [4], const: true}
      - {shape: [2, 4], variable: true}
      - $aux
      - $forward_aux
      - $backward_aux
    outputs: [{count: $count}]
    options:
      fused_activation_function: tanh
      time_major: $time_major
      merge_outputs: $merge
      asymmetric_quantize_inputs: $asymmetric
