"""Shows the processor time that a model costs when it is invoked at a camera's pace."""

import statistics
import tempfile
from pathlib import Path

import click

from tftrim.bench.host import HostRuntime
from tftrim.bench.run import build_library, host_cpu
from tftrim.bench.timed.built import BuiltEngine
from tftrim.bench.timed.litert import LiteRtEngine
from tftrim.bench.workloads import find_workloads
from tftrim.columns import in_columns
from tftrim.load import find_models

_HERTZ, _INVOKES, _TURNS = 50, 50, 3
_THREAD_COUNTS = (1, 2, 4)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    """Prints the milliseconds that all threads together spend on each invoke at 50 Hz."""
    workloads, _ = find_workloads([], find_models(paths))
    rows = [["model", "threads", "CPU ms", "LiteRT", "ratio"]]
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        library = build_library(workloads, Path(folder), with_profiler=False)
        ours = HostRuntime(BuiltEngine(library, int(host_cpu(None).features)))
        theirs = HostRuntime(LiteRtEngine())
        for workload in workloads:
            for threads in _THREAD_COUNTS:
                with ours.open(workload, threads) as one, theirs.open(workload, threads) as other:
                    turns = [
                        [session.ask("paced", _HERTZ, _INVOKES) * 1e3 for session in (one, other)]
                        for _ in range(_TURNS)
                    ]
                spent, peer = map(statistics.median, zip(*turns, strict=True))
                figures = (f"{value:.2f}" for value in (spent, peer, spent / peer))
                rows.append([workload.name, str(threads), *figures])
    click.echo(in_columns(rows, "<>>>>"))


if __name__ == "__main__":
    main()
