# The plate reader's frozen graph and checkpoint, each against the original in full TensorFlow.
version: 1
targets: [host, android-arm64, android-armv7, android-x86_64, ios-arm64, windows-x86_64]
shared:
  # The app evens out the light, which leaves values of about this range.
  noise: &noise {range: [-2, 2]}
  scene: &scene {file: ../../apps/tfsmart/samples/2JYZZ6.png, range: [-2, 2]}
models:
  - {name: finder_on_noise, path: ../../models/tfsmart/plate_finder.pb, inputs: {0: *noise}}
  - {name: finder_on_scene, path: ../../models/tfsmart/plate_finder.pb, inputs: {0: *scene}}
  - {name: reader_on_noise, path: ../../models/tfsmart/plate_reader.ckpt.meta, inputs: {0: *noise}}
  - {name: reader_on_scene, path: ../../models/tfsmart/plate_reader.ckpt.meta, inputs: {0: *scene}}
