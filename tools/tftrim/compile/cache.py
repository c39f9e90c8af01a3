"""A content-addressed cache of object files, which any number of builds may share.

Which headers a source includes is known only after compiling it, so a look-up has two steps:
the compiler, flags and source lead to a list of headers, and their contents lead to the object.
"""

import contextlib
import hashlib
import os
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

import platformdirs

from tftrim.compile.toolchain import find_toolchain
from tftrim.compile.units import Unit

_FORMAT = "objects-1"
_PER_APP_HEADER = "ops_to_register.h"
_DIGEST_SIZE = hashlib.sha256().digest_size


def cache_dir() -> Path:
    """Where tftrim keeps what it can make again. Deleting it is always safe."""
    override = os.environ.get("TFTRIM_CACHE_DIR")
    return Path(override).absolute() if override else platformdirs.user_cache_path("tftrim")


class ObjectCache:
    """An entry that is damaged, or cannot be written, costs a compilation and nothing more."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (folder or cache_dir()) / _FORMAT

    def fetch(self, unit: Unit) -> bytes | None:
        source_key = _source_key(unit)
        headers = self._read(source_key)
        if headers is None:
            return None
        return self._read(_object_key(unit, source_key, os.fsdecode(headers).splitlines()))

    def store(self, unit: Unit, inputs: Sequence[Path], started_ns: int, content: bytes) -> None:
        """Keeps an object that was compiled from `inputs`, beginning at the time `started_ns`."""
        with contextlib.suppress(OSError):
            headers = sorted({portable_name(unit, path) for path in inputs})
            source_key = _source_key(unit)
            object_key = _object_key(unit, source_key, headers)
            if any(path.stat().st_mtime_ns > started_ns for path in inputs):
                return  # Edited meanwhile: the keys may describe other text than was compiled.
            self._write(object_key, content)
            self._write(source_key, os.fsencode("\n".join(headers)))

    def _read(self, key: str) -> bytes | None:
        try:
            entry = (self._folder / key[:2] / key).read_bytes()
        except OSError:
            return None
        digest, content = entry[:_DIGEST_SIZE], entry[_DIGEST_SIZE:]
        return content if hashlib.sha256(content).digest() == digest else None

    def _write(self, key: str, content: bytes) -> None:
        entry = self._folder / key[:2] / key
        entry.parent.mkdir(parents=True, exist_ok=True)
        partial = entry.with_suffix(f".{uuid.uuid4().hex}")
        try:
            partial.write_bytes(hashlib.sha256(content).digest() + content)
            partial.replace(entry)
        finally:
            partial.unlink(missing_ok=True)


def _source_key(unit: Unit) -> str:
    described = repr((find_toolchain().identity, unit.flags, unit.source, unit.selection))
    return _digest([described.encode(), _content(unit.root / unit.source)])


def _object_key(unit: Unit, source_key: str, headers: Iterable[str]) -> str:
    parts = [source_key.encode()]
    for header in headers:
        parts.append(os.fsencode(header))
        if header != _PER_APP_HEADER or unit.selection is None:
            # Every folder counts, so that a new header that hides an old one is noticed.
            parts += [_content(folder / header) for folder in _search_path(unit)]
    return _digest(parts)


def _search_path(unit: Unit) -> list[Path]:
    return list(dict.fromkeys([unit.root, *unit.include_dirs]))


def portable_name(unit: Unit, header: Path) -> str:
    """Its name from the nearest searched folder, which is the same in another checkout."""
    folders = [folder for folder in _search_path(unit) if header.is_relative_to(folder)]
    names = [header.relative_to(folder).as_posix() for folder in folders]
    return min(names, key=len, default=str(header))


def _content(path: Path) -> bytes:
    try:
        return b"+" + path.read_bytes()
    except OSError:
        return b"-"


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
