version: 1
op: CUSTOM:TFLite_Detection_PostProcess
shared:
  options: &options
    num_classes: 5
    max_detections: 8
    max_classes_per_detection: 1
    nms_score_threshold: 0.3
    nms_iou_threshold: 0.3
    y_scale: 10.0
    x_scale: 9.0
    h_scale: 5.0
    w_scale: 4.0
  boxes: &boxes {shape: [1, 90, 4]}
  scores: &scores {shape: [1, 90, 6], range: [0, 1]}
  anchors: &anchors {shape: [90, 4], range: [0.1, 0.9], const: true}
  outputs: &outputs [{type: float32, count: 4}]

# Slots that TensorFlow Lite leaves unwritten cannot be compared, so these cases have none.
cases:
  - name: by_best_class
    matrix:
      classes_per_box: [1, 3]
      layout:
        background: {columns: 6, coordinates: 4}
        keypoints: {columns: 5, coordinates: 10}
    inputs:
      - {shape: [1, 90, $coordinates]}
      - {shape: [1, 90, $columns], range: [0, 1]}
      - *anchors
    outputs: *outputs
    options: {<<: *options, max_classes_per_detection: $classes_per_box}

  - name: by_class
    matrix:
      per_class: [1, 3, 100]
      threshold: [0.3, 0.99]
    inputs: [*boxes, *scores, *anchors]
    outputs: *outputs
    options: {<<: *options, use_regular_nms: true, detections_per_class: $per_class, nms_score_threshold: $threshold}

  - name: quantized_with_ties
    matrix:
      regular: [false, true]
    inputs:
      - {type: uint8, shape: [1, 92, 4]}
      - {type: uint8, shape: [1, 92, 6], quant: {scale: 0.00390625, zero_point: 0}, choices: [0, 90, 91, 130, 200]}
      - {type: uint8, shape: [92, 4], quant: {range: [0, 1]}, const: true}
    outputs: *outputs
    options: {<<: *options, use_regular_nms: $regular}

  - name: too_few_anchors
    inputs: [*boxes, *scores, {shape: [89, 4]}]
    outputs: *outputs
    options: *options
    error: each box needs an anchor

  - name: too_few_scores
    inputs: [*boxes, {shape: [1, 90, 4]}, *anchors]
    outputs: *outputs
    options: *options
    error: a score for each class

  - name: damaged_options
    matrix:
      bytes: [[0], [-1, -1], [19202303], [2147483647, 136839167]]
    inputs: [*boxes, *scores, *anchors]
    outputs: *outputs
    raw_options: $bytes
    error: must be positive
