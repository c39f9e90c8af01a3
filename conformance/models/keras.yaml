# Well-known architectures with seeded weights. Small images keep the reference kernels quick.
version: 1
models:
  - keras: $architecture
    matrix:
      architecture: [MobileNetV3Small, EfficientNetB0, ResNet50]
    name: float
    arguments: {input_shape: [64, 64, 3], classes: 10}
  - keras: MobileNetV2
    name: int8/MobileNetV2
    arguments: {input_shape: [96, 96, 3], alpha: 0.35, classes: 10}
    quantize: int8
