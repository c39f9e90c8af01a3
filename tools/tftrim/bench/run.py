"""Builds one host runtime for all the workloads, and times each."""

import contextlib
import platform
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tftrim.bench.host import HostRuntime
from tftrim.bench.measure import Method, compare
from tftrim.bench.profile import Profile, make_profile
from tftrim.bench.results import Comparison, Skipped
from tftrim.bench.runtime import CannotRunError, Workload
from tftrim.bench.timed import litert
from tftrim.bench.timed.built import BuiltEngine
from tftrim.build import build_recipe
from tftrim.check.execute import cpus_of
from tftrim.check.execute.machines import Cpu
from tftrim.errors import TftrimError
from tftrim.inventory import take_inventory
from tftrim.layout import runtime_dir
from tftrim.select import select
from tftrim.targets import host_target
from tftrim.tflite.model import read_model


@dataclass
class Benchmark:
    processor: str
    cpu: str
    """The instruction sets that ours may use."""
    litert_version: str | None
    remarks: list[str] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    profiles: list[Profile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def host_cpu(name: str | None) -> Cpu:
    """By default, the one with all that this machine has."""
    host = host_target()
    if host.shared_library is None:
        raise TftrimError(f"Timing needs a shared library, and {host} gets none. Use Linux.")
    cpus = cpus_of(host)
    for cpu in cpus:
        if name is None or cpu.name == name.lower():
            return cpu
    choices = ", ".join(cpu.name for cpu in cpus)
    raise TftrimError(f"This machine cannot run as the CPU '{name}'. It has: {choices}.")


def run_benchmark(
    workloads: Sequence[Workload],
    thread_counts: Sequence[int],
    method: Method,
    cpu: Cpu,
    *,
    profile: bool = False,
    announce: Callable[[str], None] = lambda _: None,
) -> Benchmark:
    version = litert.installed_version()
    theirs = HostRuntime(litert.LiteRtEngine()) if version else None
    result = Benchmark(_processor(), cpu.name, version, _remarks(cpu, version))
    if not workloads:
        return result
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        announce("Building the runtime")
        library = _build(workloads, Path(folder), profile)
        ours = HostRuntime(BuiltEngine(library, int(cpu.features)))
        profiled = HostRuntime(BuiltEngine(library, int(cpu.features), is_profiled=True))
        for number, workload in enumerate(workloads, 1):
            announce(f"[{number}/{len(workloads)}] {workload.name}")
            outcome = compare(workload, ours, theirs, thread_counts, method)
            if isinstance(outcome, Skipped):
                result.skipped.append(outcome)
                continue
            result.comparisons += outcome
            try:
                for threads in thread_counts if profile else ():
                    result.profiles.append(_profile(profiled, workload, threads, method.seconds))
            except CannotRunError as error:
                result.remarks.append(f"{workload.name} could not be profiled: {error}")
    return result


def _build(workloads: Sequence[Workload], folder: Path, with_profiler: bool) -> Path:
    host = host_target()
    recipe = select(take_inventory({item.name: item.content for item in workloads})).recipe
    sources = [runtime_dir() / "profiler" / "profiler.cc"] if with_profiler else []
    build_recipe(recipe, [host], folder, app_sources=sources)
    return folder / host.name / str(host.shared_library)


def _profile(runtime: HostRuntime, workload: Workload, threads: int, seconds: float) -> Profile:
    model = read_model(workload.content, workload.name)
    main = model.subgraphs[0]
    size = len(main.operators or ()), len(main.tensors or ())
    return make_profile(
        workload.name, model, threads, runtime.trace(workload, threads, seconds, size)
    )


def _remarks(cpu: Cpu, litert_version: str | None) -> list[str]:
    if litert_version is None:
        return [f"LiteRT is not installed, so nothing is compared. Install {litert.PACKAGE}."]
    if cpu != host_cpu(None):
        return [f"Only tftrim is limited to {cpu.name}: LiteRT uses all that this machine has."]
    return []


def _processor() -> str:
    with contextlib.suppress(OSError):
        if match := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return match[1]
    return platform.processor() or platform.machine()
