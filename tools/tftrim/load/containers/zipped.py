"""A zip file. MediaPipe's bundles are such, with a few bytes in front to align the models."""

import functools
import posixpath
import struct
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import IO

from tftrim.load.containers.member import AGAIN, Member, UnreadableError
from tftrim.load.source import TFLITE_SUFFIXES

_ENCRYPTED = 1
# Python unpacks the others without a bound on what a few bytes become.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_MEDIAPIPE_MODEL = "TF_LITE_"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, NotImplementedError, OSError, OverflowError, RuntimeError, ValueError),
)


def members_of(file: IO[bytes]) -> dict[str, Member]:
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise UnreadableError(
            f"is damaged, cut short or encrypted: it cannot be read as a zip file. {AGAIN}"
        ) from error
    members: dict[str, Member] = {}
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        if not path.endswith("/"):
            name = posixpath.normpath(path)
            members[name] = Member(
                entry.file_size,
                functools.partial(_head, archive, entry),
                _is_named_as_model(PurePosixPath(name)),
                functools.partial(_weight_files, members, posixpath.dirname(name)),
            )
    return members


def _is_named_as_model(path: PurePosixPath) -> bool:
    if not path.suffix:
        return path.name.startswith(_MEDIAPIPE_MODEL)
    return path.suffix.lower() in TFLITE_SUFFIXES


def _head(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, count: int) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError("is encrypted. Unpack it with its password, and give the models.")
    if entry.compress_type not in _METHODS:
        raise UnreadableError(
            "is compressed, but not with Deflate. Unpack it, and give the models."
        )
    try:
        with archive.open(entry) as file:
            return file.read(count)
    except _DAMAGE as error:
        raise UnreadableError(f"is damaged or cut short. {AGAIN}") from error


def _weight_files(
    members: dict[str, Member], folder: str, paths: Sequence[str]
) -> dict[str, Member]:
    names = {path: posixpath.normpath(posixpath.join(folder, path)) for path in paths}
    return {path: members[name] for path, name in names.items() if name in members}
