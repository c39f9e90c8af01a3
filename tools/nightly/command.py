"""Runs every job that this machine can, and writes the report."""

import shutil
import sys
import tempfile
import textwrap
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from nightly import apps, checks, devices, linking, own_tests
from nightly.run import CannotRunError, Options, Run
from tftrim.cli.suite_options import corpus_option
from tftrim.errors import TftrimError
from tftrim.report import Report, changes_between, read_earlier, read_report, write_report
from tftrim.report.summary import not_run
from tftrim.report.writing import some
from tftrim.targets import TARGETS, resolve_targets

JOBS: dict[str, Callable[[Run], None]] = {
    "apps": apps.apps,
    "sizes": apps.sizes,
    "ops": checks.ops,
    "models": checks.models,
    "seeds": checks.seeds,
    "mutants": checks.mutants,
    "android": devices.android,
    "ios-simulator": devices.ios_simulator,
    "link-linux": linking.linux,
    "link-ndk": linking.ndk,
    "link-xcode": linking.xcode,
    "link-msvc": linking.msvc,
    "sanitizers": own_tests.sanitizers,
    "fuzz": own_tests.fuzz,
    "tests": own_tests.tests,
    "slow": own_tests.slow,
    "latency": checks.latency,
}


class _BadInput(click.ClickException):
    exit_code = 2


def _words(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(word.strip() for text in texts for word in text.split(",")))


def _jobs(context: click.Context, option: click.Parameter, texts: Sequence[str]) -> list[str]:
    return [click.Choice(JOBS)(word, option, context) for word in _words(context, option, texts)]


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--job", "jobs", multiple=True, callback=_jobs, metavar="J[,J]", help=f"Of {', '.join(JOBS)}."
)
@click.option("--skip", multiple=True, callback=_jobs, metavar="J[,J]", help="Jobs to leave out.")
@click.option("--target", "targets", multiple=True, metavar="T[,T]", help="Targets or groups.")
@click.option(
    "--suite",
    "suites",
    multiple=True,
    callback=_words,
    metavar="NAME[,NAME]",
    help="Only these YAML suites and slow_* folders. A name may hold wildcards.",
)
@click.option("--case", metavar="REGEX", help="Only matching cases.")
@corpus_option
@click.option("--fuzz-minutes", type=click.IntRange(1), default=30, show_default=True)
@click.option("--require", is_flag=True, help="Fail a job that this machine cannot run.")
@click.option("--install-emulators", is_flag=True, help="First install them, with apt.")
@click.option(
    "--earlier", type=click.Path(exists=True, path_type=Path), help="A report to compare with."
)
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default="out/nightly", metavar="DIR"
)
def main(
    *,
    jobs: Sequence[str],
    skip: Sequence[str],
    targets: Sequence[str],
    suites: Sequence[str],
    case: str | None,
    corpus: Path | None,
    fuzz_minutes: int,
    require: bool,
    install_emulators: bool,
    earlier: Path | None,
    out: Path,
) -> None:
    """Runs every job that this machine can, on every target, and writes DIR/report.html.

    DIR is out/nightly by default. The exit status is 0 if something passed and nothing failed.

    \b
    Examples:
      python tools/nightly
      python tools/nightly --job ops --suite add,conv_* --target host,android-arm64
    """
    names = [name for name in jobs or JOBS if name not in skip]
    if not names:
        raise click.UsageError("--skip leaves no job to run.")
    try:
        chosen = resolve_targets(targets or TARGETS)
        options = Options(chosen, suites, case, corpus and corpus.absolute(), fuzz_minutes)
        before = read_earlier(earlier) if earlier else None
        if install_emulators:
            _install_emulators()
        folders = [_emptied(out.absolute() / "jobs" / name) for name in names]
        for name, folder in zip(names, folders, strict=True):
            _run_job(name, options, folder, require)
        report = read_report(folders)
        report.title = "tftrim nightly"
        report.changes = changes_between(before, report) if before else None
        page = write_report(report, out)
    except (TftrimError, OSError) as error:
        raise _BadInput(str(error)) from error
    _sum_up(report)
    click.echo(f"\n{report.headline}\n{page}")
    sys.exit(int(report.status != "passed"))


def _install_emulators() -> None:
    from bootstrap import SetupError, emulators

    try:
        emulators.install_emulators()
    except SetupError as error:
        click.echo(error, err=True)


def _emptied(folder: Path) -> Path:
    if (folder / "job.json").is_file():
        shutil.rmtree(folder)
    if folder.exists() and any(folder.iterdir()):
        raise TftrimError(f"{folder}: is not a job's folder. Move it, or choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _run_job(name: str, options: Options, folder: Path, require: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="tftrim-", ignore_cleanup_errors=True) as work:
        run = Run(name, options, folder, Path(work))
        run.save(finished=False)
        try:
            JOBS[name](run)
        except CannotRunError as reason:
            run.record("", "failed" if require else "not run", str(reason))
        except Exception as error:  # One job's fault must not cost the others their night.
            run.record("", "failed", f"{error!r}\n{traceback.format_exc()}")
        run.save(finished=True)


def _sum_up(report: Report) -> None:
    def steps(status: str) -> list[str]:
        own = (step for step in report.steps if step.status == status)
        return [f"{step.title}: {(step.message.splitlines() or [''])[0]}" for step in own]

    gaps = [f"{some(g.names, 2)} on {some(g.targets)}: {g.reason}" for g in not_run(report)]
    for title, lines in (("Not run", steps("not run") + gaps), ("Failed", steps("failed"))):
        if lines:
            click.echo(f"\n{title}:\n" + textwrap.indent("\n".join(lines), "  "))
