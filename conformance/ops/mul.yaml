version: 1
op: MUL
cases:
  - name: broadcast
    matrix:
      type: [float32, int8]
      shapes:
        scalars: {a: [], b: []}
        same: {a: [3, 37], b: [3, 37]}
        scalar_left: {a: [], b: [2, 17]}
        scalar_right: {a: [2, 17], b: [1]}
        channels: {a: [1, 4, 3, 9], b: [9]}
        empty: {a: [0, 3], b: [1, 3]}
        both_sides: {a: [2, 1, 3, 1, 2, 1], b: [1, 3, 1, 2, 1, 5]}
    inputs:
      - {type: $type, shape: $a}
      - {type: $type, shape: $b}

  - name: types
    matrix:
      type: [uint8, int16, int32, uint32, int64, complex64]
    inputs:
      - {type: $type, shape: [7, 43]}
      - {type: $type, shape: [43]}

  - name: activation
    matrix:
      type: [float32, int8, uint8, int16, int32]
      activation: [relu, relu6, relu_n1_to_1]
    inputs:
      - {type: $type, shape: [5, 13]}
      - {type: $type, shape: [13], const: true}
    options: {fused_activation_function: $activation}

  - name: scales
    matrix:
      type: [int8, uint8, int16]
      high: [0.07, 55]
      output_high: [0.3, 20]
    inputs:
      - {type: $type, shape: [2000], special: true}
      - {type: $type, shape: [2000], quant: {range: [$(0 - high * 0.6), $high]}}
    outputs:
      - {quant: {range: [$(0 - output_high * 0.5), $output_high]}}

  - name: unquantized
    matrix:
      type: [int16]
    inputs:
      - {type: $type, shape: [7, 43], quant: none}
      - {type: $type, shape: [43], quant: none}

  - name: narrowing
    matrix:
      output:
        int8: {type: int8, zero: 0}
        uint8: {type: uint8, zero: 128}
    inputs:
      - {type: int16, shape: [500], special: true, quant: {scale: 3.0517578125e-5}}
      - {type: int16, shape: [500], special: true, quant: {scale: 3.0517578125e-5}}
    outputs:
      - {type: $type, quant: {scale: 0.0078125, zero_point: $zero}}

  - name: not_finite
    inputs:
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}
      - {shape: [99], choices: [nan, inf, -inf, 0.0, 1.5, -2]}

  - name: resized
    inputs:
      - {shape: [2, 3]}
      - {shape: [1]}
    steps:
      - {}
      - inputs: {in0: {shape: [4, 1, 19]}, in1: {shape: [5, 1]}}

  - name: mismatched_shapes
    inputs:
      - {type: float32, shape: [2, 3]}
      - {type: float32, shape: [2]}
    error: do not broadcast

  - name: converted
    inputs:
      - {name: x, shape: [2, 9]}
      - {name: y, shape: [9]}
    convert: {raw_op: Mul, quantize: int8}

  # Each result may take the memory of an operand that is not needed again.
  - name: in_place
    matrix:
      type: [float32, int8, int16]
    graphs:
      main:
        tensors: {x: {type: $type, shape: [3, 21]}, column: {type: $type, shape: [3, 1]}}
        nodes:
          - {op: LEAKY_RELU, inputs: [x], outputs: [leaked], options: {alpha: 0.3}}
          - {op: ABS, inputs: [leaked], outputs: [magnitude]}
          - {op: MUL, inputs: [column, magnitude], outputs: [scaled]}
          - {op: MAXIMUM, inputs: [scaled, scaled], outputs: [same]}
          - {op: ADD, inputs: [same, same], outputs: [doubled]}
          - {op: SUB, inputs: [doubled, column], outputs: [result]}

  - name: halves
    matrix:
      type: [float16, bfloat16]
    inputs:
      - {type: $type, shape: [3, 5, 19]}
      - {type: $type, shape: [5, 1]}
