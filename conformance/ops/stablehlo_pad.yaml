version: 1
op: STABLEHLO_PAD
cases:
  - name: types
    matrix:
      type: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
             bool, bfloat16, complex64, complex128, float8_e4m3fn, float8_e5m2]
    inputs: [{type: $type, shape: [3, 4]}, {type: $type, shape: [1]}]
    options: {edge_padding_low: [1, 0], edge_padding_high: [0, 2], interior_padding: [0, 1]}

  - name: margins
    matrix:
      low: [-4, -3, 0, 2]
      high: [-2, 0, 3]
      interior: [0, 2]
    inputs: [{shape: [2, 8, 7]}, {}]
    options:
      edge_padding_low: [0, $low, $high]
      edge_padding_high: [1, $high, $low]
      interior_padding: [1, $interior, $interior]

  - name: resized
    inputs: [{shape: [2, 3]}, {values: 7.0, const: true}]
    options: {edge_padding_low: [1, -1], edge_padding_high: [1, 1], interior_padding: [1, 0]}
    steps: [{}, {inputs: {in0: {shape: [5, 2]}}}]

  - name: refused
    matrix:
      fault:
        negative_interior: {low: 0, interior: -1, value: [], message: out of range}
        huge_margin: {low: 2147483647, interior: 0, value: [], message: too large}
        two_values: {low: 0, interior: 0, value: [2], message: one element}
    inputs: [{shape: [3]}, {shape: $value}]
    options: {edge_padding_low: [$low], edge_padding_high: [0], interior_padding: [$interior]}
    error: $message
