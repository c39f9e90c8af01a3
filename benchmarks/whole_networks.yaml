# For `tftrim bench`: MobileNetV2, and each network of the corpus that XNNPACK runs from end to end
# and that takes it over 0.1 ms. LiteRT is at its best on these.
version: 1
models:
  - keras: MobileNetV2
    name: keras_mobilenet_v2_f32
    arguments: {input_shape: [224, 224, 3]}
  - keras: MobileNetV2
    name: keras_mobilenet_v2_int8
    arguments: {input_shape: [224, 224, 3]}
    quantize: int8

  - corpus: deeplabv3_f32.tflite
  - corpus: lyra_gan.tflite
  - corpus: mp_face_landmark.tflite
  - corpus: mp_face_short.tflite
  - corpus: mp_hair_seg.tflite
  - corpus: mp_palm_lite.tflite
  - corpus: mp_pose_detect.tflite
  - corpus: mp_pose_landmark_lite.tflite
  - corpus: mp_selfie_seg.tflite
  - corpus: style_predict_int8.tflite
  - corpus: tiny_resnet_f32.tflite
  - corpus: tiny_vww_f32.tflite
