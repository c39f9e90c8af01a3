"""What a model may ask of the runtime, from the runtime's own table."""

import functools
import re

from tftrim.layout import runtime_dir

_ENTRY = re.compile(r"^inline constexpr int kMax(\w+) = (\d+)(?: << (\d+))?;", re.MULTILINE)


@functools.cache
def most(what: str) -> int:
    """`most("Rank")` is `kMaxRank` in core/model_limits.h."""
    table = (runtime_dir() / "core" / "model_limits.h").read_text("utf-8")
    limits = {name: int(number) << int(shift or 0) for name, number, shift in _ENTRY.findall(table)}
    return limits[what]
