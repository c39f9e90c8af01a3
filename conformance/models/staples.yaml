# Real models that between them cover float32, float16 weights and int8.
version: 1
targets: [host, android-arm64, ios-arm64, windows-x86_64]
models:
  - corpus: tiny_vww_f32.tflite
  - corpus: tiny_vww_int8.tflite
  - corpus: tiny_resnet_f32.tflite
  - corpus: tiny_kws_int8.tflite
  - corpus: tiny_ad_int8.tflite
  - corpus: micro_speech_int8.tflite
  - corpus: torch_mobilenet_v2_int8.tflite
    threads: [1, 2]
  - corpus: mp_face_short.tflite
    threads: [1, 2]
  - corpus: mp_face_landmark.tflite
  - corpus: deeplabv3_f32.tflite
