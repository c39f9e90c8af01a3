"""Finds the models in a container and in those that it holds, within limits."""

import contextlib
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from tftrim.errors import TftrimError
from tftrim.load.containers import litertlm, zipped
from tftrim.load.containers.member import AGAIN, Member, UnreadableError
from tftrim.load.source import CONTAINER_SUFFIXES, GRAPH_SUFFIXES, MemberPath, location_of
from tftrim.tflite.model import FILE_IDENTIFIER

DEEPEST = 4
MOST_MEMBERS = 100_000
MOST_MODELS = 256
# Weights shrink little, unless they are pruned or are a test's zeros.
FREE_BYTES, MOST_GROWTH = 1 << 30, 20

_HEAD_BYTES = 256
_UNPACK = "Unpack it, and give the models."


@dataclass
class Contents:
    models: list[MemberPath] = field(default_factory=list)
    graphs: list[MemberPath] = field(default_factory=list)
    """What may be TensorFlow's models, which its converter reads only from disk."""


def is_container(head: bytes) -> bool:
    return head.startswith(litertlm.MAGIC) or head.lstrip(b"\0").startswith(b"PK\x03\x04")


def list_contents(path: Path) -> Contents:
    with _opened(path) as file:
        search = _Search(path, bytes_left=FREE_BYTES + MOST_GROWTH * path.stat().st_size)
        search.look_into(file, ())
        return search.found


@contextlib.contextmanager
def open_member(path: Path, inside: MemberPath) -> Iterator[Member]:
    """Takes one of the models that `list_contents` gave. Errors read on from its location."""
    try:
        with _opened(path) as file:
            member = _members_of(file)[inside[0]]
            for name in inside[1:]:
                member = _members_of(io.BytesIO(member.read()))[name]
            yield member
    except UnreadableError as error:
        raise TftrimError(f"it {error}") from error


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise TftrimError(f"{path} cannot be read: {error.strerror}.") from error


def _members_of(file: IO[bytes]) -> dict[str, Member]:
    is_litertlm = file.read(len(litertlm.MAGIC)) == litertlm.MAGIC
    return litertlm.members_of(file) if is_litertlm else zipped.members_of(file)


@dataclass
class _Search:
    path: Path
    bytes_left: int
    members_left: int = MOST_MEMBERS
    found: Contents = field(default_factory=Contents)

    def look_into(self, file: IO[bytes], inside: MemberPath) -> None:
        with self._blaming(inside):
            if len(inside) >= DEEPEST:
                raise UnreadableError(f"is nested over {DEEPEST} containers deep. {_UNPACK}")
            members = _members_of(file)
        self._count(members)
        for name in sorted(members):
            with self._blaming((*inside, name)):
                self._look_at(members[name], (*inside, name))
            if len(self.found.models) > MOST_MODELS:
                raise TftrimError(f"{self.path} holds over {MOST_MODELS} models. {_UNPACK}")

    def _count(self, members: dict[str, Member]) -> None:
        """By the sizes that they state, which bound what is read of them."""
        self.members_left -= len(members)
        self.bytes_left -= sum(member.size for member in members.values())
        if self.members_left < 0:
            raise TftrimError(f"{self.path} holds over {MOST_MEMBERS:,} files. {_UNPACK}")
        if self.bytes_left < 0:
            raise TftrimError(
                f"{self.path} would unpack to over 1 GiB plus {MOST_GROWTH} times its size. "
                "If you trust it, unpack it and give the models."
            )

    def _look_at(self, member: Member, inside: MemberPath) -> None:
        name = PurePosixPath(inside[-1])
        suffix = name.suffix.lower()
        if name.name.startswith("."):
            return
        if suffix in GRAPH_SUFFIXES:
            self.found.graphs.append(inside)
        if not (member.must_be_model or suffix in ("", ".bin", ".bytes", *CONTAINER_SUFFIXES)):
            return
        head = member.head(_HEAD_BYTES)
        if head[4:8] == FILE_IDENTIFIER:
            self.found.models.append(inside)
        elif suffix in CONTAINER_SUFFIXES or (suffix != ".bin" and is_container(head)):
            self.look_into(io.BytesIO(member.read()), inside)
        elif member.must_be_model:
            raise UnreadableError(f"is damaged or encrypted: it lacks the TFL3 marker. {AGAIN}")

    @contextlib.contextmanager
    def _blaming(self, inside: MemberPath) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            raise TftrimError(f"{location_of(self.path, inside)} {error}") from error
