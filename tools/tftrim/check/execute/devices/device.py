"""What the checker asks of a device, and what the drivers share."""

import abc
import math
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tftrim.check.execute.machines import Cpu
from tftrim.check.execute.watch import run_watched
from tftrim.errors import TftrimError
from tftrim.link.imports import Imports
from tftrim.targets import Target, resolve_targets

_ANSWER_SECONDS = 120
_SECONDS_AFTER_ALARM = 120
_SIGNAL_BASE = 128
_SIGNALS = range(1, 32)
_ALARM = 14


@dataclass(frozen=True)
class ProgramParts:
    sources: Sequence[Path]
    imports: Imports
    flags: Sequence[str] = ()
    libraries: Sequence[Path] = ()
    include_dirs: Sequence[Path] = ()


@dataclass(frozen=True)
class Device(abc.ABC):
    name: str
    """For people."""
    targets: tuple[Target, ...]
    """Those that its processor runs. The first is its own."""

    def choose(self, names: Iterable[str] = ()) -> list[Target]:
        """The named targets, or its own. A group stands for those that it runs."""
        words = [word.strip() for name in names for word in name.split(",") if word.strip()]
        chosen = [target for word in words for target in self._narrow(word)]
        return list(dict.fromkeys(chosen or self.targets[:1]))

    def _narrow(self, word: str) -> list[Target]:
        if fitting := [target for target in resolve_targets([word]) if target in self.targets]:
            return fitting
        raise TftrimError(
            f"{self.name} cannot run {word}. It runs {' and '.join(map(str, self.targets))}: "
            "name that, or leave --target out."
        )

    @abc.abstractmethod
    def cpus(self, target: Target) -> list[Cpu]:
        """From all that its processor has down to the baseline."""

    @abc.abstractmethod
    def write_program(self, target: Target, parts: ProgramParts, output: Path) -> None:
        """Builds an executable of the device's system."""

    @abc.abstractmethod
    def write_library(
        self, target: Target, inputs: Sequence[Path], names: Sequence[str], folder: Path
    ) -> Path:
        """Puts a library that such a program can load, and that exports `names`, in `folder`."""

    @abc.abstractmethod
    def run(self, program: Path, patience: float, log: Path) -> int | None:
        """Runs it among the files of its folder, to which its reply is then added.

        The status is None if it hung, and negative if a signal ended it.
        """

    @abc.abstractmethod
    def clean_up(self, folder: Path) -> None:
        """Deletes what runs from that folder have left on the device."""

    def _follow(self, command: Sequence[str | Path], patience: float, log: Path) -> int:
        """The program's own alarm ends a hang, so a longer silence is the device's."""
        status = run_watched(command, log, log, patience + _SECONDS_AFTER_ALARM)
        if status is None:
            raise TftrimError(f"{self.name} has stopped answering. Restart it, and try again.")
        return status


def alarm_seconds(patience: float) -> str:
    return str(math.ceil(patience))


def from_shell_status(status: int) -> int | None:
    signal = status - _SIGNAL_BASE
    if signal == _ALARM:
        return None
    return -signal if signal in _SIGNALS else status


def ask(command: Sequence[str | Path], remedy: str, seconds: float = 0) -> str:
    """What a tool prints. It has `seconds` more than a question would take."""
    what = " ".join([Path(command[0]).name, *map(str, command[1:])])[:120]
    limit = _ANSWER_SECONDS + seconds
    # Files, not pipes: the server that adb starts would hold a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            status = subprocess.call(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, timeout=limit
            )
        except subprocess.TimeoutExpired as error:
            raise TftrimError(f"`{what}` gave no answer in {limit:.0f} s. {remedy}") from error
        output.seek(0)
        errors.seek(0)
        printed, complaint = (file.read().decode(errors="replace") for file in (output, errors))
    if status != 0:
        raise TftrimError(f"`{what}` failed:\n{(printed + complaint).strip()[-2000:]}\n{remedy}")
    return printed.replace("\r", "")
