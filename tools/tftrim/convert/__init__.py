"""Turns TensorFlow models into .tflite models. Importing this package does not load TensorFlow."""

from tftrim.convert.batch import convert_models
from tftrim.convert.result import Accuracy, ConversionError, ConvertedModel, Failure

__all__ = ["Accuracy", "ConversionError", "ConvertedModel", "Failure", "convert_models"]
