version: 1
op: SOFTMAX
cases:
  - name: shapes
    matrix:
      type: [float32, int8, uint8, int16]
      shape: [[3], [5, 2], [2, 1, 3, 37], [2, 1001]]
    inputs:
      - {type: $type, shape: $shape}

  - name: scales
    matrix:
      type: [int8, uint8]
      scale: [0.001, 0.0625, 0.19, 1.5, 40]
    inputs:
      - {type: $type, shape: [40, 11], quant: {scale: $scale, zero_point: 3}}

  - name: far_apart
    inputs:
      - {shape: [9, 21], range: [-200, 200], special: [-inf]}

  - name: not_finite
    inputs:
      - {shape: [12, 9], special: [nan, inf, -inf]}

  - name: resized
    inputs:
      - {shape: [2, 3]}
    steps:
      - {}
      - inputs: {in0: {shape: [3, 1, 19]}}
      - inputs: {in0: {shape: [0, 4]}}

  - name: other_output_scale
    inputs:
      - {type: int8, shape: [4]}
    outputs:
      - {quant: {scale: 0.01, zero_point: 0}}
    error: the output needs the scale

  - name: beta
    matrix:
      type: [float32, int8, int16]
      beta: [0.3, 2.5]
    inputs:
      - {type: $type, shape: [6, 13]}
    options: {beta: $beta}

  - name: wide_output
    matrix:
      type: [int8, uint8]
    inputs:
      - {type: $type, shape: [9, 13]}
    outputs:
      - {type: int16, quant: {scale: 0.0000152587890625, zero_point: -32768}}

  - name: long_flat_row
    inputs:
      - {type: int8, shape: [1, 5000], values: [3]}
    reference: builtin_kernels
    reason: The reference kernel aborts when the exponentials sum to 512 or more.

  - name: converted
    convert: {raw_op: Softmax, quantize: int8}
    inputs:
      - {name: logits, shape: [3, 10]}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
