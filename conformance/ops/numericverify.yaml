version: 1
op: CUSTOM:NumericVerify
cases:
  - name: differences
    matrix:
      type: [int8, uint8, int16, float16]
    inputs: [{type: $type, shape: [3, 23]}, {shape: [3, 23]}]
    outputs: [{type: float32}]
    options: {tolerance: 5.0, log_if_failed: false}

  - name: within_tolerance
    inputs:
      - {type: int8, values: [1, 2, 3], quant: {scale: 0.5}}
      - {values: [0.4, 1.2, 1.5]}
    outputs: [{type: float32}]
    options: {tolerance: 0.5, log_if_failed: true}

  - name: beyond_tolerance
    inputs:
      - {type: int8, values: [1, 2, 3], quant: {scale: 0.5}}
      - {values: [0.4, 1.3, 1.5]}
    outputs: [{type: float32}]
    options: {tolerance: 0.5, log_if_failed: true}
    error: element 1 is further
