"""Runs either runtime on this machine, each session in a process of its own."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from tftrim.bench.runtime import CannotRunError, Start, Trace, Workload
from tftrim.bench.timed.engine import Engine

_PATIENCE_SECONDS = 300
# `-m` would put the working folder first on the path, and models may lie among scripts.
_START = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "from tftrim.bench.timed.serve import serve; serve()"
)


class HostSession:
    start: Start

    def __init__(self, process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
        self._process, self._log = process, log

    def burst(self, seconds: float) -> list[float]:
        times: list[float] = self.ask("burst", seconds)
        return times

    def ask(self, *request: Any) -> Any:
        process = self._process
        assert process.stdin is not None and process.stdout is not None
        watchdog = threading.Timer(_PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise CannotRunError(self._why_it_ended()) from error
        finally:
            watchdog.cancel()

    def _why_it_ended(self) -> str:
        status = self._process.wait()
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        said = " ".join(line for line in lines[-3:] if not line.startswith("INFO:"))[-400:]
        return said if status == 1 else f"it crashed or hung (status {status}). {said}".strip()


@dataclass(frozen=True)
class HostRuntime:
    engine: Engine

    @contextlib.contextmanager
    def open(self, workload: Workload, threads: int) -> Iterator[HostSession]:
        environment = {
            **os.environ,
            "OPENBLAS_NUM_THREADS": "1",  # NumPy's own threads would spin as the model loads.
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        }
        with tempfile.TemporaryDirectory(prefix="tftrim-", ignore_cleanup_errors=True) as folder:
            model = Path(folder) / "model.tflite"
            model.write_bytes(workload.content)
            with (Path(folder) / "log").open("a+b") as log:
                process = subprocess.Popen(
                    [sys.executable, "-c", _START],
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                )
                try:
                    session = HostSession(process, log)
                    session.start = session.ask(self.engine, model, workload.call, threads)
                    yield session
                finally:
                    process.kill()
                    process.communicate()

    def trace(
        self, workload: Workload, threads: int, seconds: float, size: tuple[int, int]
    ) -> Trace:
        """`size` counts the first subgraph's nodes and tensors. It needs a profiled engine."""
        with self.open(workload, threads) as session:
            trace: Trace = session.ask("trace", seconds, *size)
            return trace
