version: 1
op: REDUCE_WINDOW
cases:
  - name: types
    matrix:
      type: [float32, float64, int8, uint8, int16, int32, int64]
      function: [add, maximum]
    inputs:
      - {type: $type, shape: [2, 9, 7]}
      - {type: $type, values: 1}
      - &window {type: int64, values: [1, 3, 2], const: true}
      - &strides {type: int64, values: [1, 2, 3], const: true}
      - &dilations {type: int64, values: [1, 2, 1], const: true}
    options: {reduce_function: $function}

  - name: functions
    matrix:
      of:
        product: {type: float32, function: mul, initial: 2, choices: [-1.5, 0.3, 2]}
        minimum: {type: float32, function: minimum, initial: 0.5, choices: [-1.5, 0.3, 2, 3, 4, nan]}
        all: {type: bool, function: all, initial: true, choices: [true, true, true, true, false]}
        any: {type: bool, function: any, initial: false, choices: [false, false, false, false, true]}
    inputs:
      - {type: $type, shape: [2, 9, 7], choices: $choices}
      - {type: $type, values: $initial}
      - *window
      - *strides
      - *dilations
    options: {reduce_function: $function}

  - name: resized
    inputs:
      - {shape: [1, 5, 2]}
      - {values: 0.0}
      - *window
      - *strides
      - *dilations
    options: {reduce_function: add}
    steps:
      - {}
      - inputs: {in0: {shape: [3, 8, 9]}}

  - name: zero_stride
    inputs:
      - {shape: [1, 5, 2]}
      - {values: 0.0}
      - *window
      - {type: int64, values: [1, 0, 1], const: true}
      - *dilations
    options: {reduce_function: add}
    error: must be positive

  - name: too_few_sizes
    inputs:
      - {shape: [1, 5, 2, 2]}
      - {values: 0.0}
      - *window
      - *strides
      - *dilations
    options: {reduce_function: add}
    error: each axis needs
