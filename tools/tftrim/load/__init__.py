"""Finds models and tells their formats apart, without importing TensorFlow."""

from tftrim.load.cuts import parse_cut
from tftrim.load.find import find_models
from tftrim.load.source import QUANTIZATION_MODES, Format, GraphCut, ModelSource, Quantization

__all__ = [
    "QUANTIZATION_MODES",
    "Format",
    "GraphCut",
    "ModelSource",
    "Quantization",
    "find_models",
    "parse_cut",
]
