"""The optional parts of the API, each a folder of `runtime/parts/`."""

from collections.abc import Iterable
from pathlib import Path

from tftrim.options import API_PARTS

STAND_IN = "absent.cc"
"""What a library holds of a part that was not selected."""
_SHARED = "shared"
_SELF_CONTAINED = {"arena"}


def part_sources(runtime: Path, parts: Iterable[str]) -> tuple[str, ...]:
    """The sources of `parts`, and the stand-ins of the others."""
    chosen = set(parts)
    folders = [_folder(part) for part in chosen]
    if chosen - _SELF_CONTAINED:
        folders.append(f"parts/{_SHARED}")
    sources = [f"{_folder(part)}/{STAND_IN}" for part in API_PARTS if part not in chosen]
    for folder in folders:
        names = {path.name for path in (runtime / folder).glob("*.cc")} - {STAND_IN}
        sources += [f"{folder}/{name}" for name in names]
    return tuple(sorted(sources))


def _folder(part: str) -> str:
    return "parts/" + part.replace("-", "_")
