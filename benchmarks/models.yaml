# For `tftrim bench`: MobileNetV2 at its usual size, and the whole corpus.
version: 1
models:
  - keras: MobileNetV2
    name: keras_mobilenet_v2_f32
    arguments: {input_shape: [224, 224, 3]}
  - keras: MobileNetV2
    name: keras_mobilenet_v2_int8
    arguments: {input_shape: [224, 224, 3]}
    quantize: int8

  - corpus: arm_ds_cnn_int16x8.tflite
  - corpus: automl_labeler_uint8.tflite
  - corpus: basic_pitch.tflite
  - corpus: coral_posenet_decoder.tflite
  - corpus: coral_traffic_lstm_ssd.tflite
  - corpus: deeplabv3_f32.tflite
  - corpus: dtln_1_hybrid.tflite
  - corpus: dtln_1_while_f32.tflite
  - corpus: dtln_2_f32.tflite
  - corpus: hand_keypoint_mlp.tflite
  - corpus: lyra_gan.tflite
  - corpus: lyra_quantizer.tflite
  - corpus: micro_audio_preprocessor.tflite
  - corpus: micro_dtln_int8.tflite
  - corpus: micro_hello_f32.tflite
  - corpus: micro_hello_int8.tflite
  - corpus: micro_keyword_svdf.tflite
  - corpus: micro_mnist_lstm_f32.tflite
  - corpus: micro_person_detect.tflite
  - corpus: micro_speech_int8.tflite
  - corpus: mobilenet_v1_025_uint8.tflite
  - corpus: mobilenet_v2_embedder.tflite
  - corpus: movenet_lightning_int8.tflite
  - corpus: mp_face_landmark.tflite
  - corpus: mp_face_landmark_attention.tflite
  - corpus: mp_face_short.tflite
  - corpus: mp_hair_seg.tflite
  - corpus: mp_knift.tflite
  - corpus: mp_palm_lite.tflite
  - corpus: mp_pose_detect.tflite
  - corpus: mp_pose_landmark_lite.tflite
  - corpus: mp_selfie_seg.tflite
  - corpus: mww_v2_okay_nabu.tflite
  - corpus: planestrike_rl.tflite
  - corpus: recommend_cnn.tflite
  - corpus: speech_commands_wav.tflite
  - corpus: ssd_mobilenet_v1_uint8.tflite
  - corpus: style_predict_int8.tflite
  - corpus: text_embedder_regex.tflite
  - corpus: text_movie_review.tflite
  - corpus: tiny_ad_f32.tflite
  - corpus: tiny_ad_int8.tflite
  - corpus: tiny_kws_int8.tflite
  - corpus: tiny_resnet_f32.tflite
  - corpus: tiny_streaming_ww_int8.tflite
  - corpus: tiny_vww_f32.tflite
  - corpus: tiny_vww_int8.tflite
  - corpus: torch_mobilenet_v2_int8.tflite
  - corpus: yamnet.tflite

  # Graphs, cut where they must be. One that does not convert is skipped, with the reason.
  - corpus: h5_tiny_resnet.h5
  - corpus: sm_basic_pitch
  - corpus: sm_tiny_kws
  - corpus: pb_mnist_softmax.pb
  - corpus: pb_fsrcnn_x2.pb
    graph_inputs: {IteratorGetNext: [1, 32, 32, 1]}
  - corpus: ckpt_fsrcnn_small_x3
    name: ckpt_fsrcnn_small_x3
    graph_inputs: {IteratorGetNext: [1, 32, 32, 1]}
    graph_outputs: [NHWC_output]
  - corpus: ckpt_dcscn_x2
    name: ckpt_dcscn_x2
    graph_inputs: {x: [1, 32, 32, 1], x2: [1, 64, 64, 1]}
  - corpus: pb_kws_ds_cnn.pb
    graph_inputs: {Mfcc: [1, 49, 10]}
  - corpus: pb_kws_dnn.pb
    graph_inputs: {Mfcc: [1, 25, 10]}
  - corpus: pb_kws_crnn.pb
    graph_inputs: {Mfcc: [1, 49, 10]}
  - corpus: pb_kws_lstm.pb
    graph_inputs: {Mfcc: [1, 25, 10]}
  - corpus: pb_mtcnn.pb
    graph_inputs: {input: [96, 96, 3], min_size: [], thresholds: [3], factor: []}
    graph_outputs: [prob, landmarks, box]
