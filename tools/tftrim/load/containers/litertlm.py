"""LiteRT-LM's file: a prefix, a flatbuffer that lists the sections, and the sections."""

import dataclasses
import functools
import os
import struct
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from flatbuffers import number_types, table

from tftrim.load.containers.member import AGAIN, Member, UnreadableError

MAGIC = b"LITERTLM"

_MAJOR_VERSION = 1
_PREFIX = struct.Struct("<8xI12xQ")  # The major version, and where the flatbuffer ends.
_LARGEST_HEADER = 1 << 20
_MOST_ENTRIES = 256
_LONGEST_TEXT = 256
_MODEL, _WEIGHTS = 3, 7  # Kinds of section.
_TEXT = 9  # The kind of value that a model's role has.
_DAMAGED = f"is damaged or cut short. {AGAIN}"


class _Section(NamedTuple):
    kind: int
    role: str
    """What the format calls the model type, such as `tf_lite_prefill_decode`."""
    begin: int
    end: int


def members_of(file: IO[bytes]) -> dict[str, Member]:
    """The models by their role, and their weights."""
    size = file.seek(0, os.SEEK_END)
    members: dict[str, Member] = {}
    seen: Counter[tuple[int, str]] = Counter()
    for section in _read_header(file):
        if not section.begin <= section.end <= size:
            raise UnreadableError(_DAMAGED)
        seen[section.kind, section.role] += 1
        count = seen[section.kind, section.role]
        name = section.role if count == 1 else f"{section.role}-{count}"
        member = Member(section.end - section.begin, functools.partial(_head, file, section), False)
        if section.kind == _WEIGHTS:
            members[f"{name}.weights"] = member
        elif section.kind == _MODEL:
            weights = functools.partial(_weight_files, members, f"{name}.weights")
            members[name] = dataclasses.replace(member, must_be_model=True, weight_files=weights)
    return members


def _head(file: IO[bytes], section: _Section, count: int) -> bytes:
    file.seek(section.begin)
    return file.read(min(count, section.end - section.begin))


def _weight_files(members: dict[str, Member], own: str, paths: Sequence[str]) -> dict[str, Member]:
    """A model's one section of weights has no name, and so can stand for only one file."""
    return {paths[0]: members[own]} if own in members and len(paths) == 1 else {}


def _read_header(file: IO[bytes]) -> list[_Section]:
    file.seek(0)
    try:
        version, end = _PREFIX.unpack(file.read(_PREFIX.size))
        if version != _MAJOR_VERSION:
            raise UnreadableError(
                f"is in version {version} of the LiteRT-LM format, and tftrim reads version "
                f"{_MAJOR_VERSION}. Take the models out with LiteRT-LM's tools, and give those."
            )
        if not _PREFIX.size < end <= _LARGEST_HEADER:
            raise UnreadableError(_DAMAGED)
        header = file.read(end - _PREFIX.size)
        root = table.Table(header, table.Table(header, 0).Indirect(0))
        return [_section(stored) for stored in _children(_child(root, 1), 0)]
    except (struct.error, TypeError, ValueError) as error:
        raise UnreadableError(_DAMAGED) from error


def _section(stored: table.Table) -> _Section:
    roles = (
        _text(_child(item, 2), 0)
        for item in _children(stored, 0)
        if _text(item, 0).lower() == "model_type"
        and item.GetSlot(_slot(1), 0, number_types.Uint8Flags) == _TEXT
    )
    return _Section(
        stored.GetSlot(_slot(3), 0, number_types.Uint8Flags),
        next(roles, "") or "model",
        stored.GetSlot(_slot(1), 0, number_types.Uint64Flags),
        stored.GetSlot(_slot(2), 0, number_types.Uint64Flags),
    )


def _slot(field: int) -> int:
    return 4 + 2 * field


def _position(parent: table.Table, field: int) -> int:
    if not (offset := parent.Offset(_slot(field))):
        raise UnreadableError(_DAMAGED)
    return int(parent.Pos + offset)


def _child(parent: table.Table, field: int) -> table.Table:
    return table.Table(parent.Bytes, parent.Indirect(_position(parent, field)))


def _text(parent: table.Table, field: int) -> str:
    start = parent.Indirect(_position(parent, field))
    length = min(parent.Get(number_types.Uint32Flags, start), _LONGEST_TEXT)
    return bytes(parent.Bytes[start + 4 : start + 4 + length]).decode(errors="replace")


def _children(parent: table.Table, field: int) -> Iterator[table.Table]:
    offset = parent.Offset(_slot(field))
    count = parent.VectorLen(offset) if offset else 0
    if count > _MOST_ENTRIES:
        raise UnreadableError(f"is damaged, or lists over {_MOST_ENTRIES} sections. {AGAIN}")
    for index in range(count):
        yield table.Table(parent.Bytes, parent.Indirect(parent.Vector(offset) + 4 * index))
