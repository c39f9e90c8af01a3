"""Says what a search left out, in a line for each reason."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

_MOST_NAMES = 3
_MOST_REASONS = 16

PassedOver = dict[Path, str]
"""Why, for each file."""


def describe(passed_over: Mapping[Path, str], folder: Path) -> list[str]:
    by_reason: dict[str, list[str]] = defaultdict(list)
    for path, reason in sorted(passed_over.items()):
        is_inside = path != folder and path.is_relative_to(folder)
        by_reason[reason].append((path.relative_to(folder) if is_inside else path).as_posix())
    lines = [f"  {name_some(names)}: {reason}" for reason, names in by_reason.items()]
    if len(lines) > _MOST_REASONS:
        lines[_MOST_REASONS:] = [f"  and others, for {len(lines) - _MOST_REASONS:,} more reasons"]
    where = f" in {folder}" if folder.parts else ""
    return [f"Passed over{where}:", *lines] if lines else []


def name_some(names: Sequence[str]) -> str:
    shown = ", ".join(name if name.isprintable() else ascii(name) for name in names[:_MOST_NAMES])
    more = len(names) - _MOST_NAMES
    return f"{shown} and {more:,} more" if more > 0 else shown
