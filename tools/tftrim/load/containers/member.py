"""What each kind of container gives of a file inside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

AGAIN = "Export or download it again."


class UnreadableError(Exception):
    """With the cause and the remedy. It reads on from the path of the container or member."""


@dataclass(frozen=True)
class Member:
    size: int
    head: Callable[[int], bytes]
    """Gives that many of its first bytes, or all that it has."""
    must_be_model: bool
    weight_files: Callable[[Sequence[str]], dict[str, "Member"]] = lambda _: {}
    """Gives those of a model's weight files that the container has."""

    def read(self) -> bytes:
        return self.head(self.size)
