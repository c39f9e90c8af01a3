"""Builds the .tflite model of an op case, without TensorFlow's converter."""
