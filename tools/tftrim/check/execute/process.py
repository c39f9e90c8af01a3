"""Starts a program once, and says how it ended."""

from dataclasses import dataclass
from pathlib import Path

from tftrim.check.execute import wire
from tftrim.check.execute.launch import Site
from tftrim.check.execute.watch import run_watched

_LOG_LINES_KEPT = 8
_LARGEST_PLAIN_STATUS = 255
# Those that Linux and Apple's systems number alike. The host may be Windows, which has its own.
_SIGNALS = {
    4: "Illegal instruction",
    5: "Trace/breakpoint trap",
    6: "Aborted",
    8: "Floating point exception",
    9: "Killed",
    11: "Segmentation fault",
}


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
    if site.device:
        status = site.device.run(program, site.patience, log)
    else:
        status = run_watched([*site.emulator, program], log, reply, site.patience, site.environment)
    lines = list(filter(str.strip, log.read_text("utf-8", errors="replace").splitlines()))
    ending = "\n".join([_describe_end(status, site.patience), *lines[-_LOG_LINES_KEPT:]])
    return Outcome(status, ending, reply.read_bytes() if reply.exists() else None)


def _describe_end(status: int | None, patience: float) -> str:
    if status is None:
        return f"hung: no result for {patience:g} s"
    if status < 0:
        return f"crashed: {_SIGNALS.get(-status, f'signal {-status}')}"
    if status > _LARGEST_PLAIN_STATUS:
        return f"crashed: exception 0x{status:08X}"
    return f"crashed: exit status {status}" if status else "stopped early"
