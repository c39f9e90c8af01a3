"""Starts a program once, and watches for a crash or a hang."""

import os
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from tftrim.check.execute import wire
from tftrim.check.execute.launch import Site

_POLL_SECONDS = 0.25
_START_SECONDS = 120
_LOG_LINES_KEPT = 8


@dataclass(frozen=True)
class Outcome:
    status: int | None
    """None if it hung; negative if a signal ended it."""
    ending: str
    """How it ended, in words, and the last lines that it printed."""
    reply: bytes | None
    """None if the runner never got as far as loading the library."""


def run_once(site: Site, program: Path, request: bytes = b"") -> Outcome:
    reply, log = site.folder / wire.REPLY_FILE, site.folder / "log"
    reply.unlink(missing_ok=True)
    (site.folder / wire.REQUEST_FILE).write_bytes(request)
    # A file, not a pipe: Wine's server would hold a pipe open.
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*site.emulator, program],
            cwd=site.folder,
            env={**os.environ, **site.environment},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        status = _wait_while_growing(process, reply, site.patience)
    finally:
        process.kill()
        process.wait()
    last_lines = log.read_text(encoding="utf-8", errors="replace").splitlines()[-_LOG_LINES_KEPT:]
    ending = "\n".join([_describe_end(status, site.patience), *last_lines])
    return Outcome(status, ending, reply.read_bytes() if reply.exists() else None)


def _wait_while_growing(
    process: "subprocess.Popen[bytes]", reply: Path, patience: float
) -> int | None:
    """The exit status, or None once the reply has stood still for too long."""
    size, deadline = None, time.monotonic() + patience
    while True:
        try:
            return process.wait(_POLL_SECONDS)
        except subprocess.TimeoutExpired:
            new_size = reply.stat().st_size if reply.exists() else None
        if new_size != size:
            size, deadline = new_size, time.monotonic() + patience
        # Starting up has its own limit, so that a short patience is never spent on it.
        elif time.monotonic() > deadline + (_START_SECONDS if size is None else 0):
            return None


def _describe_end(status: int | None, patience: float) -> str:
    if status is None:
        return f"hung: no result for {patience:g} s"
    if status < 0:
        return f"crashed: {signal.strsignal(-status)}"
    return f"crashed: exit status {status}" if status else "stopped early"
