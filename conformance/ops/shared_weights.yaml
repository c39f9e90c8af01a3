# Layers that read the same weights share one packed copy, and must each keep their own bias.
# tools/tests/native/test_weight_sharing.py measures the memory.
version: 1
cases:
  - name: two_layers
    op: FULLY_CONNECTED
    matrix:
      form:
        float32: {type: float32, weights: {shape: [256, 256], const: true}, bias: float32}
        int8: {type: int8, weights: {type: int8, shape: [256, 256], const: true}, bias: int32}
        dynamic: {type: float32, weights: {type: int8, shape: [256, 256], const: true}, bias: float32}
        blocks:
          type: float32
          weights: {type: int4, shape: [256, 256], const: true, quant: {block: 32}}
          bias: float32
      rows: [1, 9]
      second_bias: [first, second]
    graphs:
      main:
        tensors:
          x: {type: $type, shape: [9, 256]}
          later: {type: $type, shape: [$rows, 256]}
          weights: $weights
          first: {type: $bias, shape: [256], const: true}
          second: {type: $bias, shape: [256], const: true}
        nodes:
          - {op: FULLY_CONNECTED, inputs: [x, weights, first], outputs: [y]}
          - {op: FULLY_CONNECTED, inputs: [later, weights, $second_bias], outputs: [z]}
        outputs: [y, z]
