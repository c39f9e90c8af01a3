"""What the benchmark asks of a runtime, wherever that runs."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from tftrim.check.jobs import RawTensor


class CannotRunError(Exception):
    """A runtime refused a model, or crashed on it."""


@dataclass(frozen=True)
class Input:
    name: str
    """What its signature calls it. Without a signature, the tensor's name."""
    index: int
    """In the subgraph that is invoked."""
    tensor: RawTensor
    is_resized: bool


@dataclass(frozen=True)
class Call:
    """One way to invoke a model."""

    inputs: tuple[Input, ...]
    signature: str | None = None
    subgraph: int = 0


@dataclass(frozen=True)
class Workload:
    name: str
    """The model's, or `model:key` if it has several signatures."""
    content: bytes
    call: Call
    allows_fp16: bool = False


@dataclass(frozen=True)
class Start:
    seconds: float
    """From the model's bytes to the end of the first invoke."""
    added_bytes: int | None
    """How far that raised the peak of resident memory. None where the system does not tell."""


@dataclass(frozen=True)
class Trace:
    node_seconds: Mapping[int, float]
    """The median for each node that did work."""
    shapes: Mapping[int, tuple[int, ...]]
    """By tensor, as they were when it ran."""
    float_peak: float
    """Operations a second on one core."""
    integer_peak: float


class Session(Protocol):
    """A fresh process that has loaded a model and invoked it once. It is idle between calls."""

    start: Start

    def burst(self, seconds: float) -> list[float]:
        """Invokes for about that long, at least once, and returns the time of each."""


class Runtime(Protocol):
    def open(self, workload: Workload, threads: int) -> AbstractContextManager[Session]:
        """This and the session raise CannotRunError."""
