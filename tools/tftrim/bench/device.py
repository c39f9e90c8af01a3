"""Builds one runtime for a device, and times each workload there. Nothing runs beside it."""

import mmap
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from tftrim.bench.measure import Method, Samples
from tftrim.bench.results import Comparison, Skipped
from tftrim.bench.run import Benchmark, build_for
from tftrim.bench.runtime import Start, Workload
from tftrim.check.execute import Cpu, Device, RunError
from tftrim.check.execute.timing import Timer, open_timer
from tftrim.targets import Target


def run_on_device(
    device: Device,
    target: Target,
    workloads: Sequence[Workload],
    thread_counts: Sequence[int],
    method: Method,
    cpu: Cpu,
    *,
    announce: Callable[[str], None] = lambda _: None,
) -> Benchmark:
    remarks = ["LiteRT is not run on a device, so nothing is compared."]
    result = Benchmark(device.name, cpu.name, None, target.name, device.name, remarks)
    if not workloads:
        return result
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        announce("Building the runtime")
        build_for(workloads, target, Path(folder))
        with open_timer(device, target, Path(folder), cpu) as timer:
            for number, workload in enumerate(workloads, 1):
                announce(f"[{number}/{len(workloads)}] {workload.name}")
                timer.load(workload.content)
                try:
                    result.comparisons += [
                        _measure(timer, workload, threads, method) for threads in thread_counts
                    ]
                except RunError as error:
                    result.skipped.append(Skipped(workload.name, f"tftrim cannot run it: {error}"))
    return result


def _measure(timer: Timer, workload: Workload, threads: int, method: Method) -> Comparison:
    call = workload.call
    inputs = [(given.tensor, given.is_resized) for given in call.inputs]
    samples = Samples()
    for _ in range(method.processes):
        timing = timer.time(inputs, threads, method.seconds / method.processes, call.signature)
        # At least a page, as on the host.
        added = None if timing.added_bytes is None else max(timing.added_bytes, mmap.PAGESIZE)
        samples.starts.append(Start(timing.first_result_seconds, added))
        samples.invokes += timing.invoke_seconds
    figures = samples.figures(method.latency_only)
    return Comparison(workload.name, threads, figures, None, call.signature)
