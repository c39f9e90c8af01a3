"""What a model is called: in messages, in suites, and as a file of a build."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.load.source import CONTAINER_SUFFIXES, TFLITE_SUFFIXES, MemberPath, location_of

_LONGEST_NAME = 200  # In bytes. File systems take 255.
_SUFFIXES = "|".join(map(re.escape, (*TFLITE_SUFFIXES, *CONTAINER_SUFFIXES, ".bin")))
_MEMBER_SUFFIX = re.compile(rf"(?<=.)({_SUFFIXES})?(\.bytes)?$", re.IGNORECASE)
_ROLE = re.compile(r"tf_lite_(.+)", re.IGNORECASE)


def normal(name: str) -> str:
    """One spelling of a name on every file system, and always valid text."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def file_name(path: Path) -> str:
    """Unity adds .bytes to a file's own suffix."""
    is_asset = path.suffix.lower() == ".bytes"
    return normal(_MEMBER_SUFFIX.sub("", path.name, count=1) if is_asset else path.stem)


def member_names(container: Path, members: Sequence[MemberPath]) -> list[str]:
    """Such as `hands.detector`. Other members change a name only if they would have the same."""
    names: dict[str, str] = {}
    for member in members:
        name = plain = _member_name(container, member)
        count = 1
        while name.casefold() in names:
            count += 1
            name = f"{plain}-{count}"
        names[name.casefold()] = name
    return list(names.values())


def _member_name(container: Path, member: MemberPath) -> str:
    words = [file_name(container)]
    for part in (part for name in member for part in name.split("/")):
        stem = _MEMBER_SUFFIX.sub("", unicodedata.normalize("NFC", part), count=1)
        role = _ROLE.fullmatch(stem)
        word = re.sub(r"[^\w.-]", "_", role[1].lower() if role else stem).strip(".")
        if word and word != words[-1]:
            words.append(word)
    name = ".".join(words)
    if len(name.encode()) > _LONGEST_NAME:
        raise TftrimError(
            f"{location_of(container, member)} would have a name of over {_LONGEST_NAME} bytes. "
            "Unpack it, and give the model."
        )
    return name
