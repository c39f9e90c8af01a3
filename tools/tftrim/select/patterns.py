"""The fusion patterns that an app's kernels call for, read from `runtime/kernels/fused/`."""

import functools
import re
from collections.abc import Iterable
from pathlib import Path

from tftrim.recipe import Kernel

_NEEDS = re.compile(r'\bTFTRIM_PATTERN\(\s*"([^"]+)"')


def patterns_for(runtime: Path, kernels: Iterable[Kernel]) -> dict[str, frozenset[str]]:
    """The sources that could match a graph of these kernels, each with the ops that it joins."""
    present = {f"{kernel.op}:{kernel.type}" for kernel in kernels}
    return {
        source: frozenset(met.partition(":")[0] for need in needs for met in need & present)
        for source, needs in _scan(runtime).items()
        if all(need & present for need in needs)
    }


@functools.cache
def _scan(runtime: Path) -> dict[str, list[set[str]]]:
    return {
        path.relative_to(runtime).as_posix(): [set(need.split("|")) for need in needs.split()]
        for path in sorted(runtime.glob("kernels/fused/*.cc"))
        for needs in _NEEDS.findall(path.read_text("utf-8"))
    }
