# Transformer layers that become one step, and look-alikes, named `not_...`, that must stay apart.
# tools/tests/native/test_fusion.py counts the steps of each.
version: 1
shared:
  scores: &scores {op: BATCH_MATMUL, inputs: [q, k], outputs: [scores], options: {adj_y: true}}
  scale: &scale {op: MUL, inputs: [scores, {values: 0.3, const: true}], outputs: [scaled]}
  softmax: &softmax {op: SOFTMAX, inputs: [scaled], outputs: [weights]}
  mix: &mix {op: BATCH_MATMUL, inputs: [weights, v], outputs: [y]}
  heads: &heads
    q: {shape: [2, 5, 8], range: [-1, 1]}
    k: {shape: [2, 5, 8], range: [-1, 1]}
    v: {shape: [2, 5, 6]}
  last_axis: &last_axis {values: [-1], const: true}
  square: &square {op: MUL, inputs: [x, x], outputs: [squares]}
  power: &power {op: MEAN, inputs: [squares, *last_axis], outputs: [variance], options: {keep_dims: true}}
  pad: &pad {op: ADD, inputs: [variance, {values: 0.001, const: true}], outputs: [padded]}
  root: &root {op: RSQRT, inputs: [padded], outputs: [root]}
  unit: &unit {op: MUL, inputs: [x, root], outputs: [unit]}
  mean: &mean {op: MEAN, inputs: [x, *last_axis], outputs: [mean], options: {keep_dims: true}}
  vector: &vector {shape: [$length], const: true}
  lengths: &lengths [2, 15, 16, 17, 200]
  logistic: &logistic {op: LOGISTIC, inputs: [x], outputs: [share]}
cases:
  - name: attention
    op: BATCH_MATMUL
    matrix:
      queries: [1, 2, 5, 17, 70]
      size:
        - {keys: 1, depth: 1, width: 1}
        - {keys: 15, depth: 17, width: 16}
        - {keys: 16, depth: 16, width: 17}
        - {keys: 65, depth: 64, width: 15}
        - {keys: 300, depth: 7, width: 65}
    graphs:
      main:
        tensors:
          q: {shape: [2, $queries, $depth], range: [-1, 1]}
          k: {shape: [2, $keys, $depth], range: [-1, 1]}
          v: {shape: [2, $keys, $width]}
          mask: {type: float32, shape: [1, $queries, $keys], choices: [0, 0, 0, -20]}
        nodes:
          - *scores
          - *scale
          - {op: ADD, inputs: [scaled, mask], outputs: [masked]}
          - {op: SOFTMAX, inputs: [masked], outputs: [weights]}
          - *mix

  - name: attention_between_transposes
    op: BATCH_MATMUL
    matrix:
      queries: [1, 9]
      key_heads: [1, 3]
    graphs:
      main:
        tensors:
          rows: {shape: [2, $queries, 3, 8], range: [-1, 1]}
          keys: {shape: [2, 11, $key_heads, 8], range: [-1, 1]}
          values: {shape: [2, 11, $key_heads, 6]}
        nodes:
          - {op: TRANSPOSE, inputs: [rows, {values: [0, 2, 1, 3], const: true}], outputs: [q]}
          - {op: TRANSPOSE, inputs: [keys, {values: [0, 2, 3, 1], const: true}], outputs: [k]}
          - {op: TRANSPOSE, inputs: [values, {values: [0, 2, 1, 3], const: true}], outputs: [v]}
          - {op: BATCH_MATMUL, inputs: [q, k], outputs: [scores]}
          - {op: DIV, inputs: [scores, {values: 3.0, const: true}], outputs: [scaled]}
          - *softmax
          - *mix
          - {op: TRANSPOSE, inputs: [y, {values: [0, 2, 1, 3], const: true}], outputs: [merged]}

  - name: not_attention_whose_weights_are_an_output
    op: BATCH_MATMUL
    graphs:
      main: {tensors: *heads, nodes: [*scores, *scale, *softmax, *mix], outputs: [weights, y]}

  - name: not_attention
    op: BATCH_MATMUL
    defaults: {beta: 1, activation: none, factor: [1], adjoint: false}
    matrix:
      fault:
        with_a_beta: {beta: 2}
        with_clamped_scores: {activation: relu}
        with_a_scale_for_each_key: {factor: [5]}
        with_transposed_weights: {adjoint: true}
    graphs:
      main:
        tensors: *heads
        nodes:
          - *scores
          - op: MUL
            inputs: [scores, {shape: $factor, range: [0.2, 1], const: true}]
            outputs: [scaled]
            options: {fused_activation_function: $activation}
          - {<<: *softmax, options: {beta: $beta}}
          - {<<: *mix, options: {adj_x: $adjoint}}

  - name: rms_norm
    op: MEAN
    matrix: {length: *lengths}
    graphs:
      main:
        tensors: {x: {shape: [2, 3, $length]}}
        nodes: [*square, *power, *pad, *root, *unit, {op: MUL, inputs: [unit, *vector], outputs: [y]}]

  - name: layer_norm_of_keras
    op: MEAN
    matrix: {length: *lengths}
    graphs:
      main:
        tensors: {x: {shape: [2, 3, $length]}}
        nodes:
          - *mean
          - {op: SQUARED_DIFFERENCE, inputs: [x, mean], outputs: [squares]}
          - *power
          - *pad
          - *root
          - {op: MUL, inputs: [root, *vector], outputs: [gain]}
          - {op: MUL, inputs: [x, gain], outputs: [scaled]}
          - {op: MUL, inputs: [mean, gain], outputs: [centre]}
          - {op: SUB, inputs: [*vector, centre], outputs: [offset]}
          - {op: ADD, inputs: [scaled, offset], outputs: [y]}

  - name: layer_norm_of_pytorch
    op: MEAN
    matrix: {length: *lengths}
    graphs:
      main:
        tensors: {x: {shape: [2, 3, $length]}}
        nodes:
          - *mean
          - {op: SQUARED_DIFFERENCE, inputs: [x, mean], outputs: [squares]}
          - *power
          - *pad
          - *root
          - {op: SUB, inputs: [x, mean], outputs: [centred]}
          - {op: MUL, inputs: [centred, root], outputs: [unit]}
          - {op: MUL, inputs: [unit, *vector], outputs: [scaled]}
          - {op: ADD, inputs: [scaled, *vector], outputs: [y]}

  # In a square, a column's mean has as many elements as a row's.
  - name: not_a_norm
    op: MEAN
    defaults: {axis: -1, keeps: true, scaled: x, activation: none}
    matrix:
      fault:
        along_columns: {axis: 0}
        whose_roots_scale_columns: {keeps: false}
        of_another_tensor: {scaled: other}
        with_a_clamped_variance: {activation: relu_n1_to_1}
    graphs:
      main:
        tensors: {x: {shape: [6, 6]}, other: {shape: [6, 6]}}
        nodes:
          - *square
          - op: MEAN
            inputs: [squares, {values: [$axis], const: true}]
            outputs: [variance]
            options: {keep_dims: $keeps}
          - {<<: *pad, options: {fused_activation_function: $activation}}
          - *root
          - {op: MUL, inputs: [$scaled, root], outputs: [y]}

  - name: silu
    op: LOGISTIC
    matrix: {length: *lengths}
    graphs:
      main:
        tensors: {x: {shape: [3, $length]}}
        nodes: [*logistic, {op: MUL, inputs: [share, x], outputs: [y]}]

  - name: gated_silu
    op: LOGISTIC
    matrix: {length: *lengths}
    graphs:
      main:
        tensors: {x: {shape: [3, $length]}, gate: {shape: [3, $length], range: [-1, 1]}}
        nodes:
          - *logistic
          - {op: MUL, inputs: [x, share], outputs: [bent]}
          - {op: MUL, inputs: [gate, bent], outputs: [y]}

  - name: not_silu
    op: LOGISTIC
    defaults: {factor: x, activation: none, results: [y]}
    matrix:
      fault:
        of_another_tensor: {factor: other}
        with_a_clamp: {activation: relu}
        whose_logistic_is_an_output: {results: [share, y]}
    graphs:
      main:
        tensors: {x: {shape: [3, 7]}, other: {shape: [3, 7]}}
        nodes:
          - *logistic
          - {op: MUL, inputs: [$factor, share], outputs: [y], options: {fused_activation_function: $activation}}
        outputs: $results

  # The RNN changes the state between the node that reads it and the one that would take its work.
  - name: not_past_a_change_of_a_variable
    op: RNN
    matrix:
      pair:
        dense: {first: FULLY_CONNECTED, operands: [state, {shape: [4, 4], const: true}, {shape: [4], const: true}], last: ADD, partner: next}
        silu: {first: LOGISTIC, operands: [state], last: MUL, partner: state}
    graphs:
      main:
        tensors: {x: {shape: [2, 3]}, state: {shape: [2, 4], variable: true}}
        nodes:
          - {op: $first, inputs: $operands, outputs: [early]}
          - op: RNN
            inputs: [x, {shape: [4, 3], const: true}, {shape: [4, 4], const: true}, {shape: [4], const: true}, state]
            outputs: [next]
            options: {fused_activation_function: tanh}
          - {op: $last, inputs: [early, $partner], outputs: [y]}
    steps: 3
