"""A timed process: loads one model into one engine, then answers requests until it is ended."""

import gc
import os
import pickle
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tftrim.bench.runtime import CannotRunError, Start
from tftrim.bench.timed.engine import Engine
from tftrim.bench.timed.memory import MemoryMeter

# Another core's time is booked only at the scheduler's ticks, which may be 10 ms apart, or 16 on
# Windows.
_NAP_SECONDS = 0.017 if sys.platform == "win32" else 0.011
_MOST_NAPS = 50
_IDLE_SHARE = 0.2


def serve() -> None:
    gc.disable()
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        try:
            engine, model, call, threads = pickle.load(sys.stdin.buffer)
            engine.get_ready(call)
            for answer in _answers(engine, model, threads):
                if threads > 1:
                    _wait_until_idle()
                pickle.dump(answer, replies)
                replies.flush()
        except (CannotRunError, MemoryError, OSError, RuntimeError, ValueError) as error:
            sys.exit(" ".join(str(error).split()))


def _answers(engine: Any, model: Path, threads: int) -> Iterator[Any]:
    yield _start(engine, model, threads)
    while True:
        request, *arguments = pickle.load(sys.stdin.buffer)
        if request == "trace":
            yield engine.trace(*arguments)
        else:
            yield (_burst if request == "burst" else _paced)(engine, *arguments)


def _start(engine: Engine, model: Path, threads: int) -> Start:
    content = model.read_bytes()
    meter = MemoryMeter()
    began = time.perf_counter()
    engine.load(content, threads)
    engine.invoke()
    return Start(time.perf_counter() - began, meter.added_bytes())


def _burst(engine: Engine, seconds: float) -> list[float]:
    invoke, clock = engine.invoke, time.perf_counter
    invoke()  # Wakes the threads, and refills the caches after the other runtime's turn.
    times: list[float] = []
    deadline = clock() + seconds
    while True:
        began = clock()
        invoke()
        ended = clock()
        times.append(ended - began)
        if ended >= deadline:
            return times


def _paced(engine: Engine, hertz: float, invokes: int) -> float:
    """The processor time of an invoke, with what its threads spin until the next."""
    began, used = time.perf_counter(), time.process_time()
    for number in range(1, invokes + 1):
        engine.invoke()
        time.sleep(max(0, began + number / hertz - time.perf_counter()))
    return (time.process_time() - used) / invokes


def _wait_until_idle() -> None:
    """A pool's threads spin for a while after their work, on cores that the next turn needs."""
    for _ in range(_MOST_NAPS):
        used = time.process_time()
        time.sleep(_NAP_SECONDS)
        if time.process_time() - used < _IDLE_SHARE * _NAP_SECONDS:
            return
