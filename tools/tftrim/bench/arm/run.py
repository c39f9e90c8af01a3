"""Builds one arm64 runtime for all the workloads, and estimates each beside LiteRT."""

import importlib.metadata
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from tftrim.bench.arm.cores import Core
from tftrim.bench.arm.counting import build_counter, count_blocks
from tftrim.bench.arm.pricing import Cost, price
from tftrim.bench.arm.programs import ProgramError, require_programs
from tftrim.bench.arm.system import find_system
from tftrim.bench.results import Skipped
from tftrim.bench.run import build_for
from tftrim.bench.runtime import Workload
from tftrim.bench.timed.built import BuiltEngine
from tftrim.bench.timed.engine import Engine
from tftrim.bench.timed.litert import LiteRtEngine
from tftrim.targets import TARGETS

# Every arm64 target has the same kernels, and LiteRT's package is for Linux.
_TARGET = TARGETS["linux-arm64"]
_ALL_FEATURES = 2**32 - 1


@dataclass(frozen=True)
class Estimate:
    model: str
    core: str
    tftrim: Cost
    litert: Cost

    @property
    def ratio(self) -> float:
        return self.tftrim.estimated_cycles / self.litert.estimated_cycles


@dataclass
class Estimates:
    litert_version: str
    estimates: list[Estimate] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def estimate(
    workloads: Sequence[Workload], cores: Sequence[Core], announce: Callable[[str], None]
) -> Estimates:
    result = Estimates(importlib.metadata.version("ai-edge-litert"))
    if not workloads:
        return result
    require_programs()
    root = find_system(announce)
    with tempfile.TemporaryDirectory(prefix="tftrim-") as name, ThreadPoolExecutor(2) as pool:
        announce("Building the runtime")
        folder = Path(name)
        build_for(workloads, _TARGET, folder)
        counter = build_counter(folder)
        library = folder / _TARGET.name / str(_TARGET.shared_library)

        def cost(engine: Engine, workload: Workload, core: Core) -> Cost:
            return price(count_blocks(engine, workload, core, root=root, counter=counter), core)

        engines: list[Engine] = [BuiltEngine(library, _ALL_FEATURES), LiteRtEngine()]
        for number, workload in enumerate(workloads, 1):
            announce(f"[{number}/{len(workloads)}] {workload.name}")
            try:
                for core in cores:
                    ours, theirs = pool.map(cost, engines, [workload] * 2, [core] * 2)
                    result.estimates.append(Estimate(workload.name, core.name, ours, theirs))
            except ProgramError as error:
                result.skipped.append(Skipped(workload.name, str(error)))
    return result
