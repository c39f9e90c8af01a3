version: 1
op: ADD
targets: [host, android-arm64]
threads: [1, 2]
cases:
  - name: broadcast
    matrix: {type: [float32, int8]}
    inputs:
      - {type: $type, shape: [2, 3]}
      - {type: $type, shape: [3], const: true}
    options: {fused_activation_function: relu6}
models:
  - {name: cold, app: fahrenheit, inputs: {0: {range: [-273, -100]}}}
  - {path: net.pb, graph_inputs: {image: [1, 32, 32, 1]}, graph_outputs: [logits]}
