"""How much of the machine other programs take while a benchmark runs. Linux alone tells."""

import os
from dataclasses import dataclass
from pathlib import Path

_MOST_FOR_OTHERS = 0.2
_STATISTICS = Path("/proc/stat")


@dataclass(frozen=True)
class Usage:
    """Seconds so far, summed over all cores."""

    passed: float
    idle: float
    ours: float
    """This process's, and that of its children which have ended."""


def usage_now() -> Usage | None:
    if not _STATISTICS.exists():
        return None
    # The time that a hypervisor stole is the eighth; the rest repeat earlier ones.
    seconds = [int(n) / os.sysconf("SC_CLK_TCK") for n in _STATISTICS.read_bytes().split()[1:9]]
    return Usage(sum(seconds), seconds[3] + seconds[4], sum(os.times()[:4]))


def warnings_between(before: Usage | None, after: Usage | None) -> list[str]:
    if not before or not after or after.passed == before.passed:
        return []
    unclaimed = (after.idle - before.idle) + (after.ours - before.ours)
    share = 1 - unclaimed / (after.passed - before.passed)
    if share <= _MOST_FOR_OTHERS:
        return []
    return [
        f"Warning: other programs took {share:.0%} of this machine, so the ratios may not hold. "
        "Run it again when the machine is idle."
    ]
