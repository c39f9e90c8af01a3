"""Reads a TensorFlow source tree, without compiling it and without importing TensorFlow."""
