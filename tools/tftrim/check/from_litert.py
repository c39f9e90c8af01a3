"""How far a runtime's outputs are from those of LiteRT's default back end, which apps leave."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from tftrim.check.arrays import Array, to_array, type_name
from tftrim.check.expected import Answers
from tftrim.check.jobs import JobResult, RawTensor


@dataclass(frozen=True)
class Distance:
    output: str
    error: float
    """The largest difference, as a share of the largest magnitude in LiteRT's output."""
    cosine: float
    """Of the angle between the two, with all steps taken as one vector."""

    def describe(self) -> str:
        return f"{self.error:.1e} in {self.output}, cosine {self.cosine:.6f}"


def distances(answers: Answers, result: JobResult) -> tuple[Distance, ...]:
    """For each output that holds numbers and has the same shape in both."""
    pairs: dict[str, list[Array]] = defaultdict(list)
    for step, ours in zip(answers.steps, result.steps, strict=False):
        for named, own, theirs in zip(
            step.outputs, ours.outputs, step.litert_outputs, strict=False
        ):
            if _are_comparable(own, theirs.tensor):
                both = np.stack([_numbers(own), _numbers(theirs.tensor)]) - theirs.zero_point
                name = f"{step.signature}'s {named.name}" if step.signature else named.name
                pairs[name].append(both[:, np.isfinite(both).all(axis=0)])
    return tuple(_distance(name, *np.hstack(steps)) for name, steps in pairs.items())


def _are_comparable(ours: RawTensor, theirs: RawTensor) -> bool:
    layouts = [(tensor.type, tensor.shape, len(tensor.data)) for tensor in (ours, theirs)]
    return layouts[0] == layouts[1] and type_name(ours) != "string"


def _numbers(tensor: RawTensor) -> Array:
    values = to_array(tensor).ravel()
    return (np.hstack([values.real, values.imag]) if np.iscomplexobj(values) else values).astype(
        float
    )


def _distance(name: str, ours: Array, theirs: Array) -> Distance:
    difference = float(np.abs(ours - theirs).max(initial=0))
    if not difference:
        return Distance(name, 0, 1)
    lengths = math.sqrt(ours @ ours) * math.sqrt(theirs @ theirs)
    cosine = float(ours @ theirs) / lengths if lengths else 0
    return Distance(name, difference / (float(np.abs(theirs).max()) or 1), cosine)
