"""Which other sources a kernel source needs, found by following its includes.

A header brings the source beside it. One in `ukernels/` brings the source of the same name from
each instruction set's folder.
"""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

# The core is always built, so its headers are not followed.
_INCLUDE = re.compile(r'^#include "((?:kernels|ukernels)/[^"]+)"', re.MULTILINE)
_ONLY_WITH_FP16 = re.compile(r"^#if TFTRIM_FP16$.*?^#endif$", re.MULTILINE | re.DOTALL)


def support_sources(
    runtime: Path, modules: Iterable[str], *, fp16: bool = False
) -> tuple[str, ...]:
    pending = list(modules)
    roots, seen = set(pending), set(pending)
    while pending:
        path = pending.pop()
        text = (runtime / path).read_text("utf-8")
        included = _INCLUDE.findall(text if fp16 else _ONLY_WITH_FP16.sub("", text))
        found = {*included, *_implementations(runtime, PurePosixPath(path))} - seen
        seen |= found
        pending += found
    return tuple(sorted(path for path in seen - roots if path.endswith(".cc")))


def _implementations(runtime: Path, header: PurePosixPath) -> list[str]:
    if header.suffix != ".h":
        return []
    folder, name = runtime / header.parent, f"{header.stem}.cc"
    candidates = [folder / name]
    if str(header.parent) == "ukernels":
        candidates += folder.glob(f"*/{name}")
    return [path.relative_to(runtime).as_posix() for path in candidates if path.is_file()]
