"""Runs the checker's prepared cases on a sanitized runtime, and judges them as the checker does."""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hardening import build
from tftrim.check.execute import Cpu
from tftrim.check.execute.batch import run_batch
from tftrim.check.execute.launch import Site
from tftrim.check.execute.programs import runner_source
from tftrim.check.expected import Answers, Expectation, model_path, models_folder, read_expectations
from tftrim.check.jobs import Job, JobResult
from tftrim.check.prepare import prepare
from tftrim.check.servable import missing_kernels
from tftrim.check.suite.reader import find_suites
from tftrim.check.trial import judge_all
from tftrim.errors import TftrimError

_PATIENCE_SECONDS = 1800
# What opening no library gives is the program itself, which holds the runtime.
_THIS_PROGRAM = ""
_REPORT = "report"
_OPTIONS = f"log_path={_REPORT}:halt_on_error=1:allocator_may_return_null=1"
_ENVIRONMENT = {
    # New memory is filled, so that reading it changes the answers.
    "ASAN_OPTIONS": f"{_OPTIONS}:max_malloc_fill_size={2**30}:malloc_context_size=4",
    "UBSAN_OPTIONS": f"{_OPTIONS}:print_stacktrace=1",
    "TSAN_OPTIONS": _OPTIONS,
}


@dataclass(frozen=True)
class Outcome:
    cases: int
    problems: list[str]
    """The sanitizer's reports, and the cases that did not give TensorFlow's answers."""


def build_runner(flavor: build.Flavor, folder: Path) -> Path:
    """Under ThreadSanitizer, it does each job on eight threads that share the model."""
    sources = [runner_source(name) for name in ("main.cc", "wire.cc", "os_posix.cc")]
    job_flags = []
    if flavor.sanitizers == "thread":
        sources.append(build.NATIVE / "shared_model.cc")
        job_flags.append("-DRunJob=RunJobAlone")
    objects = [
        *build.compile_runtime(flavor, folder),
        *build.compile_clients(flavor, sources, folder),
        *build.compile_clients(flavor, [runner_source("job.cc")], folder, job_flags),
    ]
    return build.link_program(flavor, objects, folder / "runner", ["-rdynamic"])


def prepared_cases(path: Path, out: Path, only: str | None) -> tuple[Path, list[Expectation]]:
    """`path` is a prepared folder, or suites, whose answers TensorFlow then computes in `out`."""
    if not models_folder(path).is_dir() or find_suites(path):
        corpus = os.environ.get("TFTRIM_CORPUS")
        return out, prepare([path], out, corpus=Path(corpus) if corpus else None, only=only)
    pattern = re.compile(only or "", re.IGNORECASE)
    cases = [c for c in read_expectations(path) if pattern.search(f"{c.suite}/{c.name}")]
    if not cases:
        raise TftrimError(f"No case's name in {path} matches '{only}'.")
    return path, cases


def run_jobs(runner: Path, jobs: Sequence[Job], cpu: Cpu) -> tuple[list[JobResult], list[str]]:
    """The jobs' results, and the sanitizer's reports."""
    with tempfile.TemporaryDirectory(prefix="tftrim-") as name:
        site = Site(Path(name), (), _ENVIRONMENT, _PATIENCE_SECONDS)
        results = run_batch(site, runner, _THIS_PROGRAM, jobs, cpu.features)
        reports = sorted(site.folder.glob(f"{_REPORT}.*"))
        return results, [report.read_text("utf-8", errors="replace") for report in reports]


def run_cases(
    runner: Path, prepared: Path, cases: Sequence[Expectation], cpu: Cpu, threads: int
) -> Outcome:
    problems = [f"{case.suite}/{case.name}: {case.failure}" for case in cases if case.failure]

    def run(jobs: Sequence[Job]) -> list[JobResult]:
        results, reports = run_jobs(runner, [replace(job, threads=threads) for job in jobs], cpu)
        problems.extend(reports)
        return results

    verdicts = judge_all(_runnable(prepared, cases), run)
    for number, verdict in verdicts.items():
        if verdict.problem:
            problems.append(f"{cases[number].suite}/{cases[number].name}: {verdict.problem}")
    return Outcome(len(verdicts), problems)


def _runnable(prepared: Path, cases: Sequence[Expectation]) -> dict[int, tuple[Path, Answers]]:
    """Leaves out the cases that no build takes: the tools refuse those, not the runtime."""
    refused = {case.model for case in cases if case.model and case.answers and case.answers.refusal}
    missing = missing_kernels({name: model_path(prepared, name).read_bytes() for name in refused})
    return {
        number: (model_path(prepared, case.model), case.answers)
        for number, case in enumerate(cases)
        if case.model and case.answers and case.model not in missing
    }
