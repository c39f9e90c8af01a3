"""The commands. Exit status: 0 clean, 1 a finding, 2 bad input."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from hardening import build
from hardening.container_fuzz import fuzz_containers
from hardening.fuzz import build_fuzzer, run_fuzzer
from hardening.seeds import write_seeds
from hardening.suites import build_runner, prepared_cases, run_cases
from tftrim.check.execute import Cpu, cpus_of
from tftrim.errors import TftrimError
from tftrim.targets import host_target

_LOG_LINES_SHOWN = 80
_PATHS = click.argument("paths", nargs=-1, required=True, type=click.Path(True, path_type=Path))
_ONLY = click.option("--only", help="A regular expression that picks cases by suite/name.")
_QUICK = click.option("--quick", is_flag=True, help="Build without optimization.")


@click.group()
def commands() -> None:
    """Runs the whole runtime under sanitizers and a fuzzer."""


@commands.command()
@_PATHS
@_ONLY
@_QUICK
def sanitize(paths: Sequence[Path], only: str | None, quick: bool) -> None:
    """Runs suites or prepared folders under ASan and UBSan, on each instruction set."""
    flavor = build.QUICK_ADDRESS if quick else build.ADDRESS
    _run_suites(flavor, paths, only, cpus_of(host_target()), threads=1)


@commands.command()
@_PATHS
@_ONLY
def threads(paths: Sequence[Path], only: str | None) -> None:
    """Runs each case under TSan, on eight interpreters that share its model and have pools."""
    _run_suites(build.THREAD, paths, only, cpus_of(host_target())[-1:], threads=2)


@commands.command()
@_PATHS
@_QUICK
@click.option("--minutes", type=click.IntRange(min=1), default=30, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="0 takes a new one.")
@click.option("--out", type=click.Path(path_type=Path), required=True)
def fuzz(paths: Sequence[Path], quick: bool, minutes: int, seed: int, out: Path) -> None:
    """Fuzzes from the op cases of suites, and from what earlier runs left in OUT."""
    with _scratch() as folder:
        seeds = write_seeds(paths, folder / "seeds", per_case=6)
        fuzzer = build_fuzzer(build.QUICK_ADDRESS if quick else build.ADDRESS, out.absolute())
        limits = [f"-max_total_time={60 * minutes}", f"-seed={seed}"]
        run = run_fuzzer(fuzzer, folder / "seeds", out, limits)
    if not run.is_clean:
        click.echo("\n".join(run.log.splitlines()[-_LOG_LINES_SHOWN:]))
        click.echo(f"To see the finding again, give its file to {fuzzer}.")
        sys.exit(1)
    click.echo(
        f"No finding from {seeds} seeds in {run.executions} runs: {run.wall_seconds:.0f} s, "
        f"{run.cpu_seconds:.0f} s of CPU, {run.edges_covered} edges covered "
        f"({run.edges_from_seeds} at the start)."
    )


@commands.command()
@click.option("--runs", type=click.IntRange(min=1), default=100_000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), required=True)
def containers(runs: int, seed: int, out: Path) -> None:
    """Fuzzes the tools' readers of containers and weight files. A finding's file stays in OUT."""
    outcomes = fuzz_containers(out, runs, seed)
    click.echo(f"No finding in {runs} runs, of which {outcomes['read']} were read whole.")


def _run_suites(
    flavor: build.Flavor, paths: Sequence[Path], only: str | None, cpus: Sequence[Cpu], threads: int
) -> None:
    is_clean = True
    with _scratch() as folder:
        runner = build_runner(flavor, folder)
        for number, path in enumerate(paths):
            prepared, cases = prepared_cases(path, folder / f"prepared{number}", only)
            for cpu in cpus:
                outcome = run_cases(runner, prepared, cases, cpu, threads)
                count = len(outcome.problems)
                summary = f"{path} on {cpu.name}: {outcome.cases} cases, {count} problems"
                click.echo("\n".join([*outcome.problems, summary]))
                is_clean &= count == 0
    sys.exit(0 if is_clean else 1)


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tftrim-") as name:
        yield Path(name)


if __name__ == "__main__":
    try:
        commands()
    except TftrimError as error:
        click.echo(error, err=True)
        sys.exit(2)
