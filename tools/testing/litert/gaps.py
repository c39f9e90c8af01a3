"""What LiteRT runs and the selection refuses."""

import dataclasses
import functools
import os
from collections.abc import Collection, Iterator, Sequence
from unittest import mock

import numpy as np

from testing.litert.exceptions import is_excused
from testing.litert.isolation import map_surviving_crashes
from testing.litert.registry import registered_builtins, registered_custom_ops
from testing.litert.retyping import Retyping, retypings
from testing.litert.samples import Sample, samples
from testing.litert.verdict import runs
from tftrim.check.reference.peers import LITERT
from tftrim.check.suite.spec import Reference
from tftrim.check.worker import Worker
from tftrim.inventory import Need, needs_of
from tftrim.select.index import Index
from tftrim.tflite.model import write_model
from tftrim.tflite.types import BY_NAME

# Memory that LiteRT never writes then reads the same in every run, and like no answer.
_POISONED_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=170"}


def find_gaps(index: Index, ops: Collection[str] = ()) -> list[str]:
    """Lines such as `OP`, `OP version 3` and `OP f16, i32 -> f16`. With no `ops`, of all ops.

    The exceptions that docs/ops.md names are not asked about.
    """
    with mock.patch.dict(os.environ, _POISONED_HEAP), Worker() as worker:
        return worker.call(_find_gaps, index, ops)


def _find_gaps(index: Index, ops: Collection[str]) -> list[str]:
    registered = {*registered_builtins(), *registered_custom_ops()}
    examples = list(samples(ops))
    needs = {need for sample in examples for need in needs_of(sample.model, sample.op)}
    served = {need.op for need in needs if index.find(need)}
    with np.errstate(all="ignore"):
        return [
            *sorted(op for op in registered - served if not ops or op in ops),
            *sorted(set(_missing_versions(index, needs))),
            *sorted(set(map(_line, _missing_types(index, examples)))),
        ]


def _missing_versions(index: Index, needs: Collection[Need]) -> Iterator[str]:
    """LiteRT has one kernel for all versions of an op, so its highest goes with any types."""
    for need in needs:
        highest = registered_builtins().get(need.op, 1)
        if index.find(need) and not index.find(dataclasses.replace(need, version=highest)):
            yield f"{need.op} version {highest}"


def _missing_types(index: Index, examples: Sequence[Sample]) -> Iterator[Need]:
    is_settled = functools.cache(lambda need: index.find(need) or is_excused(_line(need)))
    trials: dict[tuple[frozenset[Need], bool], Retyping] = {}
    for retyping in (retyping for sample in examples for retyping in retypings(sample)):
        refused = frozenset(need for need in retyping.needs() if not is_settled(need))
        if any(need.op == retyping.sample.op for need in refused):
            trials.setdefault((refused, retyping.quantized), retyping)
    keys, asked = list(trials), list(trials.values())

    @functools.lru_cache(1)
    def built(position: int) -> tuple[Sample, bytes]:
        retyped = asked[position].apply()
        return retyped, write_model(retyped.model)

    def ask(question: tuple[int, Reference]) -> bool:
        position, kernels = question
        return runs(asked[position], *built(position), kernels)

    questions = [(position, kernels) for position in range(len(asked)) for kernels in LITERT]
    for (position, _), ran in zip(questions, map_surviving_crashes(ask, questions), strict=True):
        if ran:
            yield from keys[position][0]


def _line(need: Need) -> str:
    def short(names: Sequence[str]) -> str:
        words = (name.rpartition(" ") for name in names)
        return ", ".join(
            storage + space + (BY_NAME[name].short if name in BY_NAME else name)
            for storage, space, name in words
        )

    return f"{need.op} {short(need.inputs)} -> {short(need.outputs)}".strip()
