"""Chooses the scales and zero points of a case's tensors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tftrim.check.arrays import integer_limits
from tftrim.check.opmodel import traits
from tftrim.check.suite.spec import Quant

QUANTIZED_TYPES = ("int2", "int4", "uint4", "int8", "uint8", "int16")
_FIRST_RANGE = (-3.9, 4.1)
_SECOND_RANGE = (-3.3, 2.9)
_WEIGHT_RANGE = (-0.97, 0.97)
# The spread of a sum of products of uniform values, in units of sqrt(terms) times their limits.
_THREE_SIGMAS = 3 * (1 / 3)


@dataclass(frozen=True)
class Quantization:
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int = 0


@dataclass(frozen=True)
class Operand:
    type: str
    shape: tuple[int, ...]
    quantization: Quantization | None = None

    def reach(self) -> float:
        """About the largest magnitude that it can hold."""
        if self.quantization is None:
            return 1.0
        low, high = integer_limits(self.type)
        return float(np.mean(self.quantization.scales)) * (high - low) / 2


def covering(element: str, real_range: tuple[float, float]) -> Quantization:
    low, high = min(real_range[0], 0.0), max(real_range[1], 0.0)
    if not low < high:
        raise ValueError("write the range of 'quant' as [low, high].")
    least, most = integer_limits(element)
    if element not in ("int8", "uint8"):
        return Quantization((max(-low, high) / most,), (0,))
    scale = (high - low) / (most - least)
    return Quantization((scale,), (round(least - low / scale),))


def symmetric(element: str) -> Quantization:
    least, most = integer_limits(element)
    middle = (least + most + 1) // 2
    return Quantization((_WEIGHT_RANGE[1] / (most - middle),), (middle,))


def as_given(quant: Quant, operand: Operand, random: np.random.Generator) -> Quantization | None:
    if quant.kind == "none":
        return None
    if quant.scale is None and "int" not in operand.type:
        return None  # A matrix may pair one `quant` with float and integer types.
    if quant.scale is not None:
        base = Quantization(tuple(quant.scale), (0,))
    else:
        base = covering(operand.type, quant.range) if quant.range else symmetric(operand.type)
    scales, zero_points = base.scales, tuple(quant.zero_point or base.zero_points)
    if quant.axis is not None and len(scales) == 1:
        if quant.axis >= len(operand.shape):
            raise ValueError(f"the shape {list(operand.shape)} has no axis {quant.axis}.")
        scales = tuple(scales[0] * random.uniform(0.4, 1.4, operand.shape[quant.axis]))
    if len(zero_points) not in (1, len(scales)):
        raise ValueError("give one zero point, or one for each scale.")
    return Quantization(scales, zero_points * (len(scales) // len(zero_points)), quant.axis or 0)


def usual_for_input(op: str, position: int, element: str) -> Quantization | None:
    if element not in QUANTIZED_TYPES:
        return None
    unlike = position == 1 and op in traits.UNLIKE_OPERANDS
    return covering(element, _SECOND_RANGE if unlike else _FIRST_RANGE)


def usual_for_bias(source: Operand | None, weights: Operand | None) -> Quantization | None:
    if not (source and source.quantization and weights and weights.quantization):
        return None
    source_scale = np.float32(source.quantization.scales[0])
    scales = [float(source_scale * np.float32(scale)) for scale in weights.quantization.scales]
    return Quantization(tuple(scales), (0,) * len(scales))


def usual_for_output(
    op: str, element: str, inputs: Sequence[Operand | None]
) -> Quantization | None:
    if element not in QUANTIZED_TYPES:
        return None
    if fixed := traits.FIXED_OUTPUTS.get(op, {}).get(element):
        return Quantization((fixed[0],), (fixed[1],))
    alike = [operand for operand in inputs if operand and operand.type == element]
    if alike and alike[0].quantization is None:
        return None
    if reach := _reach_of_products(op, inputs):
        return covering(element, (-0.95 * reach, 1.05 * reach))
    if op in traits.RESULT_RANGES:
        return covering(element, traits.RESULT_RANGES[op])
    if alike and op != "QUANTIZE":
        return alike[0].quantization
    return covering(element, _SECOND_RANGE)


def _reach_of_products(op: str, inputs: Sequence[Operand | None]) -> float | None:
    layer = traits.Layer() if op == "BATCH_MATMUL" else traits.LAYERS.get(op)
    if layer is None or len(inputs) <= max(layer.input, layer.filter):
        return None
    source, weights = inputs[layer.input], inputs[layer.filter]
    if source is None or weights is None or len(weights.shape) < 2:
        return None
    if op == "BATCH_MATMUL":
        terms = weights.shape[-2]
    else:
        terms = math.prod(n for axis, n in enumerate(weights.shape) if axis != layer.channel_axis)
    return _THREE_SIGMAS * math.sqrt(terms) * source.reach() * weights.reach()
