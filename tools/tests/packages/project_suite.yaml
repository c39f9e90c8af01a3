version: 1
op: FULLY_CONNECTED
cases:
  - name: with_microkernels
    matrix:
      types:
        float32: {type: float32, bias: float32, quant: none}
        int8: {type: int8, bias: int32, quant: symmetric}
    inputs:
      - {type: $type, shape: [5, 64]}
      - {type: $type, shape: [65, 64], const: true, quant: $quant}
      - {type: $bias, shape: [65], const: true}
