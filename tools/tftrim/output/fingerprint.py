"""Tells whether the libraries of an earlier build hold the same code as a new build's would."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import tftrim
from tftrim.layout import runtime_dir
from tftrim.output.record import Record, sha256_of


@dataclass(frozen=True)
class Fingerprint:
    digest: str
    """Of all that is the same for every target."""
    headers: Sequence[str] = ()
    """The app's headers that this build read. Another target may include others."""
    header_folders: Sequence[Path] = ()

    def header_digests(self, names: Iterable[str]) -> dict[str, str]:
        """Every folder counts, so that a new header that hides an old one is noticed."""
        return {
            name: digest_of(sha256_of(folder / name) for folder in self.header_folders)
            for name in sorted(names)
        }

    def matches(self, earlier: Record) -> bool:
        is_same = earlier.fingerprint == self.digest
        return is_same and earlier.headers == self.header_digests(earlier.headers)


def digest_of(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def own_sources_digest() -> str:
    """Of the runtime, and of the tools that choose its flags and write its generated parts."""
    return digest_of(
        f"{path.relative_to(root).as_posix()} {sha256_of(path)}"
        for root in (runtime_dir(), Path(tftrim.__file__).parent)
        for path in sorted(root.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    )
