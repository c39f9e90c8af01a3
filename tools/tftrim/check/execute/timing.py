"""Times a model on a device, with a program that runs there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tftrim.check.execute import programs, wire
from tftrim.check.execute.devices import Device
from tftrim.check.execute.launch import Site, open_site
from tftrim.check.execute.library import main_library
from tftrim.check.execute.machines import Cpu
from tftrim.check.execute.process import run_once
from tftrim.check.execute.running import RunError, stage_for_loading
from tftrim.check.jobs import RawTensor
from tftrim.targets import Target

_MODEL_FILE = "timed.tflite"
_REFUSED = 1  # The timer's exit status when it has printed why it cannot go on.


@dataclass(frozen=True)
class Timing:
    """What one fresh process measured."""

    added_bytes: int | None
    first_result_seconds: float
    invoke_seconds: list[float]


@dataclass(frozen=True)
class Timer:
    site: Site
    program: Path
    library: str
    cpu: Cpu

    def load(self, model: bytes) -> None:
        """Makes it the model that `time` runs."""
        (self.site.folder / _MODEL_FILE).write_bytes(model)

    def time(
        self,
        inputs: Sequence[tuple[RawTensor, bool]],
        threads: int,
        seconds: float,
        signature: str | None = None,
    ) -> Timing:
        """Each input comes with whether it must be resized. Raises RunError."""
        request = wire.encode_timing_request(
            self.library,
            _MODEL_FILE,
            self.cpu.features,
            threads,
            round(seconds * 1000),
            signature,
            inputs,
        )
        outcome = run_once(self.site, self.program, request)
        figures = wire.decode_figures(outcome.reply or b"")
        if outcome.status != 0 or not figures:
            lines = outcome.ending.splitlines()
            raise RunError(" ".join((outcome.status == _REFUSED and lines[1:]) or lines))
        added, first, *invokes = figures
        return Timing(None if added < 0 else added, first / 1e9, [time / 1e9 for time in invokes])


@contextmanager
def open_timer(device: Device, target: Target, build_dir: Path, cpu: Cpu) -> Iterator[Timer]:
    with open_site(target, cpu, device=device) as site:
        library = main_library(target, build_dir)
        staged = stage_for_loading(site, target, library)
        timer = programs.write_timer(
            target, site.folder, device, programs.runner_flags(library, None)
        )
        yield Timer(site, timer, staged, cpu)
