"""Calls a function on many items in forked processes, because LiteRT crashes on some."""

import os
import pickle
import resource
import signal
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_PATIENCE_CPU_SECONDS = 0.5
# On a damaged heap a process can also wait for a lock, and use no processor time.
_PATIENCE_SECONDS = 10
# A kernel that misreads a size asks for gigabytes.
_MOST_NEW_BYTES = 64 << 20


def map_surviving_crashes(
    function: Callable[[_Item], _Result], items: Sequence[_Item]
) -> list[_Result | None]:
    """None stands for an item that ends a fresh process, or never returns."""
    results: list[_Result | None] = []
    while len(results) < len(items):
        start = len(results)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            _serve(function, (items[i] for i in range(start, len(items))), writing)
        os.close(writing)
        with os.fdopen(reading, "rb") as replies:
            while replies.peek(1):
                result, error = pickle.load(replies)
                if error is not None:
                    raise RuntimeError(error)
                results.append(result)
        os.waitpid(child, 0)
        # An earlier item may have damaged the process, so only its first is to blame.
        if len(results) == start:
            results.append(None)
    return results


def _serve(function: Callable[[_Item], object], items: Iterable[_Item], pipe: int) -> NoReturn:
    try:
        _set_limits()
        for item in items:
            signal.setitimer(signal.ITIMER_PROF, _PATIENCE_CPU_SECONDS)
            signal.alarm(_PATIENCE_SECONDS)
            os.write(pipe, pickle.dumps((function(item), None)))
    except Exception:
        os.write(pipe, pickle.dumps((None, traceback.format_exc())))
    finally:
        os._exit(0)


def _set_limits() -> None:
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + _MOST_NEW_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
