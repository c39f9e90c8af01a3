"""The .tflite file format, read and written without importing TensorFlow."""
