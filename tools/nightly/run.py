"""One run of one job: its options, its folders, and the record of its steps."""

import fnmatch
import os
import re
import shutil
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import click

from tftrim.check.results import Status
from tftrim.report import JobFile, Step
from tftrim.targets import Target, host_target

ROOT = Path(__file__).absolute().parent.parent.parent
TFTRIM = (sys.executable, "-m", "tftrim")
_LOG_LINES_KEPT = 25

Words = Sequence[str | Path]
Outcome = tuple[Status, str]
Judge = Callable[[int, str], Outcome | None]
"""From a command's exit status and output. None leaves it to the exit status."""


class CannotRunError(Exception):
    """This machine lacks something that the job needs. The message says what."""


@dataclass(frozen=True)
class Options:
    targets: Sequence[Target]
    suites: Sequence[str]
    case: str | None
    corpus: Path | None
    fuzz_minutes: int

    def wanted(self, paths: Iterable[Path]) -> list[Path]:
        patterns = self.suites or ["*"]
        found = [path for path in paths if any(fnmatch.fnmatch(path.stem, p) for p in patterns)]
        if not found:
            raise CannotRunError("--suite matches none of its suites.")
        return sorted(found)

    def targets_of(self, *systems: str) -> list[Target]:
        found = [target for target in self.targets if target.system in systems]
        if not found:
            raise CannotRunError(f"--target names no target of {' or '.join(systems)}.")
        return found

    @property
    def case_flags(self) -> list[str]:
        return [f"--case={self.case}"] if self.case else []


@dataclass
class Run:
    job: str
    options: Options
    folder: Path
    """For what the report reads, and the logs."""
    work: Path
    """For what need not be kept."""
    steps: list[Step] = field(default_factory=list)

    def file_for(self, step: str, suffix: str) -> Path:
        return self.folder / (re.sub(r"\W+", "-", step) + suffix)

    def record(self, name: str, status: Status, message: str = "", seconds: float = 0) -> None:
        step = Step(self.job, name, host_target().name, status, message, round(seconds, 1))
        self.steps.append(step)
        self.save(finished=False)
        click.echo(f"{status:<8}{step.title}" + (f" ({seconds:.0f} s)" if seconds else ""))
        if message:
            click.echo(textwrap.indent(message, " " * 8))

    def save(self, finished: bool) -> None:
        """Until the job ends its record holds a failure, so that a killed job cannot look green."""
        cut_short = Step(self.job, "", host_target().name, "failed", "It did not run to its end.")
        stored = JobFile(steps=(*self.steps, *([] if finished else [cut_short])))
        (self.folder / "job.json").write_bytes(stored.model_dump_json(indent=2).encode())

    def step(
        self,
        name: str,
        *commands: Words,
        judge: Judge | None = None,
        stdout: Path | None = None,
        cwd: Path = ROOT,
    ) -> bool:
        """Runs the commands until one fails, records the outcome, and says whether it passed."""
        click.echo(f"{'running':<8}{self.job}: {name}")
        log, began, code = self.file_for(name, ".log"), time.monotonic(), 0
        for command in commands:
            code = code or self._execute(command, log, stdout, cwd)
        output = log.read_text("utf-8", "replace")
        outcome = judge(code, output) if judge else None
        status, message = outcome or _by_exit_status(code, output)
        self.record(name, status, message, time.monotonic() - began)
        return status == "passed"

    def _execute(self, command: Words, log: Path, stdout: Path | None, cwd: Path) -> int:
        words = list(map(str, command))
        with ExitStack() as files:
            errors = files.enter_context(log.open("ab", buffering=0))
            errors.write(f"$ {subprocess.list2cmdline(words)}\n".encode())
            output = files.enter_context(stdout.open("wb")) if stdout else errors
            try:
                return subprocess.call(
                    words,
                    cwd=cwd,
                    env=self._environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=errors,
                )
            except OSError as error:
                errors.write(f"{words[0]} did not start: {error.strerror}\n".encode())
                return 127

    def _environment(self) -> dict[str, str]:
        search_path = filter(None, [str(ROOT / "tools"), os.environ.get("PYTHONPATH")])
        added = {"PYTHONPATH": os.pathsep.join(search_path), "PYTHONUTF8": "1"}
        if self.options.corpus:
            added["TFTRIM_CORPUS"] = str(self.options.corpus)
        return {**os.environ, **added}


def _by_exit_status(code: int, output: str) -> Outcome:
    if code == 0:
        return "passed", ""
    lines = [line for line in output.splitlines() if line.strip()][-_LOG_LINES_KEPT:]
    cause = next((line for line in lines if re.match(r"(?i)error\b", line)), lines[-1])
    return "failed", "\n".join([f"Exit status {code}: {cause}", *lines])


def require_program(name: str, remedy: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise CannotRunError(f"{name} is not on the PATH. {remedy}")
    return found


def require_system(system: str, what: str) -> None:
    if host_target().system != system:
        raise CannotRunError(f"{what} needs a {system} machine.")


def output_of(*command: str | Path) -> str:
    """For questions about the machine."""
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise CannotRunError(f"`{' '.join(map(str, command))}` does not work: {error}") from error


def target_flag(targets: Iterable[Target]) -> str:
    return "--target=" + ",".join(target.name for target in targets)
