version: 1
op: NON_MAX_SUPPRESSION_V4
cases:
  - name: thresholds
    matrix:
      limit: [5, 80]
      overlap: [0.1, 0.5, 1.0]
    inputs:
      - {shape: [60, 4], range: [0, 1]}
      - {shape: [60], range: [0, 1], special: [nan]}
      - {values: $limit, const: true}
      - {values: $overlap, const: true}
      - {values: 0.2, const: true}

  - name: at_run_time
    inputs:
      - {shape: [20, 4]}
      - {shape: [20]}
      - {values: 6}
      - {values: 0.3}
      - {values: -1.0}
    steps:
      - {}
      - inputs: {in2: {values: 0}}
      - inputs: {in2: {values: 9}, in4: {values: 5.0}}
      - inputs: {in0: {shape: [0, 4]}, in1: {shape: [0]}}

  - name: too_few_boxes
    inputs:
      - {shape: [3, 4]}
      - {shape: [4]}
      - {values: 2, const: true}
      - {values: 0.5, const: true}
      - {values: 0.0, const: true}
    error: each score needs a box

  # TensorFlow Lite's own kernel orders ties by chance, and selects a box without area repeatedly.
  - name: converted_with_ties_and_flat_boxes
    convert: {raw_op: NonMaxSuppressionV4, attributes: {pad_to_max_output_size: true}}
    inputs:
      - {name: boxes, shape: [30, 4], choices: [0.0, 0.25, 0.5, 1.0]}
      - {name: scores, shape: [30], choices: [0.1, 0.5, 0.7]}
      - {name: max_output_size, values: 25, const: true}
      - {name: iou_threshold, values: 0.41, const: true}
      - {name: score_threshold, values: 0.2, const: true}
