"""The optional parts of the API, each a folder of `runtime/parts/`."""

from collections.abc import Iterable
from pathlib import Path

from tftrim.options import API_PARTS, EXTERNAL_WEIGHTS

STAND_IN = "absent.cc"
"""What a library holds of a part that was not selected."""
CALLED_BY_CORE = ("parts/external_weights/files.cc", f"parts/external_weights/{STAND_IN}")
"""No linker would drop the first, so a static library too holds only the one that was selected."""
_SHARED = "shared"
_SELF_CONTAINED = {"arena", EXTERNAL_WEIGHTS}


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
