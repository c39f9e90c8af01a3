"""Builds each app a TensorFlow Lite runtime with only what its models need, and proves it."""

__version__ = "0.1.0"
