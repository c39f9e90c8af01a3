"""Measures what a piece of work adds to the peak of this process's resident memory, on Linux."""

import contextlib
import ctypes
import mmap
import re
from pathlib import Path

_SELF = Path("/proc/self")
_RESET_PEAK = "5"
_LIBRARY_MAPPING = re.compile(r"^(\w+)-(\w+) r\S+ .* /.*\.so[.\d]*$", re.MULTILINE)


class MemoryMeter:
    def __init__(self) -> None:
        self._before: tuple[int, int] | None = None
        with contextlib.suppress(OSError):
            _touch_libraries()
            # Memory that was freed but is still resident would be used again unseen.
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
                trim(0)
            (_SELF / "clear_refs").write_text(_RESET_PEAK)
            self._before = _read("status", "VmRSS"), _read("smaps_rollup", "Rss")

    def added_bytes(self) -> int | None:
        """At least a page, so that ratios exist."""
        if self._before is None:
            return None
        # The kernel's peak lags by some dozens of pages; its count of the present ones is exact.
        at_peak = _read("status", "VmHWM") - self._before[0]
        at_present = _read("smaps_rollup", "Rss") - self._before[1]
        return max(at_peak, at_present, mmap.PAGESIZE)


def _touch_libraries() -> None:
    """Or a larger library would pay, in time and in memory, for first reading its own code."""
    for start, end in _LIBRARY_MAPPING.findall((_SELF / "maps").read_text(errors="replace")):
        pages = (ctypes.c_char * (int(end, 16) - int(start, 16))).from_address(int(start, 16))
        memoryview(pages)[:: mmap.PAGESIZE].tobytes()


def _read(file: str, key: str) -> int:
    return 1024 * int((_SELF / file).read_bytes().partition(f"\n{key}:".encode())[2].split()[0])
