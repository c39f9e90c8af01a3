"""The steps that a timed process takes, the same for each runtime."""

from typing import Protocol

from tftrim.bench.runtime import Call


class Engine(Protocol):
    def get_ready(self, call: Call) -> None:
        """All that is not timed: loads the libraries, and puts the inputs in the form they take."""

    def load(self, content: bytes, threads: int) -> None:
        """Makes an interpreter, allocates its tensors and fills its inputs."""

    def invoke(self) -> None: ...
