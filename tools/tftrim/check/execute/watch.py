"""Runs a command for as long as it shows progress."""

import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

_POLL_SECONDS = 0.25
_START_SECONDS = 120


def run_watched(
    command: Sequence[str | Path],
    log: Path,
    growing: Path,
    patience: float,
    environment: Mapping[str, str] | None = None,
) -> int | None:
    """Runs in the log's folder. Gives the status, or None once `growing` stands still too long."""
    # A file, not a pipe: Wine's server would hold a pipe open.
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            cwd=log.parent,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        return _wait_while_growing(process, growing, patience)
    finally:
        process.kill()
        process.wait()


def _wait_while_growing(
    process: "subprocess.Popen[bytes]", file: Path, patience: float
) -> int | None:
    size, deadline = None, time.monotonic() + patience
    while True:
        try:
            return process.wait(_POLL_SECONDS)
        except subprocess.TimeoutExpired:
            new_size = file.stat().st_size if file.exists() else None
        if new_size != size:
            size, deadline = new_size, time.monotonic() + patience
        # Starting up has its own limit, so that a short patience is never spent on it.
        elif time.monotonic() > deadline + (_START_SECONDS if size is None else 0):
            return None
