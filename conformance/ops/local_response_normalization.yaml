version: 1
op: LOCAL_RESPONSE_NORMALIZATION
cases:
  - name: windows
    matrix:
      radius: [0, 2, 30]
      beta: [0.5, 0.75, 1]
    inputs:
      - {shape: [2, 2, 3, 13]}
    options: {radius: $radius, bias: 1.5, alpha: 0.2, beta: $beta}
    reference: builtin_kernels
    reason: The reference kernel leaves out the last channel of each window.

  - name: negative_radius
    inputs:
      - {shape: [1, 1, 1, 4]}
    options: {radius: -1}
    error: must not be negative

  - name: converted
    convert: {raw_op: LRN, attributes: {depth_radius: 2}}
    inputs:
      - {name: input, shape: [1, 2, 3, 9]}
