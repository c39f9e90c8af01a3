"""The last step: runs prepared cases on built runtimes, and judges them."""

import dataclasses
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from tftrim.check import judge
from tftrim.check.diagnose import Diagnoser, RunJobs
from tftrim.check.execute import Cpu, Device, RunError, availability, cpus_of, run_jobs
from tftrim.check.execute.machines import Feature
from tftrim.check.expected import (
    REFERENCE_NAMES,
    Answers,
    Expectation,
    model_path,
    read_expectations,
)
from tftrim.check.half_precision import half_job, has_half_kernels, with_loss
from tftrim.check.jobs import Job, JobResult
from tftrim.check.judge import Verdict
from tftrim.check.results import Result
from tftrim.check.servable import missing_kernels, prepared_models
from tftrim.targets import Target, resolve_targets


def targets_of(cases: Iterable[Expectation]) -> list[Target]:
    """Every target that the cases' suites ask for."""
    return resolve_targets({name: None for case in cases for name in case.targets or ["host"]})


def run_prepared(
    prepared: Path,
    targets: Sequence[Target] | None,
    build_dir: Path,
    *,
    all_cpus: bool = False,
    threads: int | None = None,
    failures: Path | None = None,
    device: Device | None = None,
    share: slice = slice(None),
) -> list[Result]:
    """`targets` and `threads` override the suites'. Reproductions are written to `failures`."""
    cases = read_expectations(prepared)[share]
    missing = missing_kernels(prepared_models(prepared))
    results: list[Result] = []
    with Diagnoser(failures) as diagnoser:
        for target in targets or targets_of(cases):
            own = [case for case in cases if targets or target in targets_of([case])]
            if not device and availability(target).how == "not run":
                results += _not_run(own, target)
                continue
            cpus = (device.cpus if device else cpus_of)(target)[: None if all_cpus else 1]
            counts = [threads] if threads else sorted({n for case in own for n in case.threads})
            for cpu, count in itertools.product(cpus, counts):
                run = _Run(prepared, target, cpu, count, build_dir, diagnoser, device)
                results += run.results([c for c in own if threads or count in c.threads], missing)
    return results


def _not_run(cases: Sequence[Expectation], target: Target) -> Iterator[Result]:
    state = availability(target)
    is_required = state.can_be_emulated and os.environ.get("CI", "").lower() in ("true", "1")
    message = f"Not run, which CI=true forbids. {state.remedy}" if is_required else state.remedy
    for case in cases:
        result = Result(case.suite, case.name, target.name, None, "not run", "not run")
        result = dataclasses.replace(result, is_model=case.is_model)
        yield dataclasses.replace(
            result, status="failed" if is_required else "not run", message=message
        )


@dataclasses.dataclass(frozen=True)
class _Run:
    """The cases on one processor, in as few starts of an emulator as can be."""

    prepared: Path
    target: Target
    cpu: Cpu
    threads: int
    build_dir: Path
    diagnoser: Diagnoser
    device: Device | None

    def results(self, cases: Sequence[Expectation], missing: Mapping[str, str]) -> list[Result]:
        verdicts: dict[int, Verdict] = {}
        runnable: dict[int, tuple[Path, Answers]] = {}
        for number, case in enumerate(cases):
            if case.model is None or case.answers is None:
                verdicts[number] = Verdict(case.failure)
            elif case.model not in missing:
                runnable[number] = (model_path(self.prepared, case.model), case.answers)
            elif case.answers.refusal is not None:
                verdicts[number] = judge.judge_refusal(case.answers.refusal, missing[case.model])
            else:
                verdicts[number] = Verdict(missing[case.model])
        verdicts.update(judge_all(runnable, self._run_jobs))

        wrong = {n: step for n, verdict in verdicts.items() if (step := verdict.step) is not None}
        mismatches = [(*runnable[number], step) for number, step in wrong.items()]
        findings = self.diagnoser.explain(mismatches, self._run_jobs, self.target, self.threads)
        for number, finding in zip(wrong, findings, strict=False):
            problem = f"{verdicts[number].problem}\n{finding}"
            verdicts[number] = dataclasses.replace(verdicts[number], problem=problem)
        if Feature.NEON_FP16 in self.cpu.features and has_half_kernels(self.build_dir):
            sound = [
                n
                for n, (_, answers) in runnable.items()
                if not (verdicts[n].problem or answers.refusal)
            ]
            results = self._run_jobs([half_job(*runnable[number]) for number in sound])
            for number, result in zip(sound, results, strict=True):
                verdicts[number] = with_loss(verdicts[number], runnable[number][1], result)
        return [self._result(case, verdicts[number]) for number, case in enumerate(cases)]

    def _run_jobs(self, jobs: Sequence[Job]) -> list[JobResult]:
        jobs = [dataclasses.replace(job, threads=self.threads) for job in jobs]
        cpu = self.cpu
        if not any(job.allows_fp16 for job in jobs):  # A model's metadata could allow it too.
            cpu = dataclasses.replace(cpu, features=cpu.features & ~Feature.NEON_FP16)
        try:
            return run_jobs(self.target, self.build_dir, jobs, cpu, device=self.device)
        except RunError as error:
            return [JobResult((), f"The runtime could not be started: {error}")] * len(jobs)

    def _result(self, case: Expectation, verdict: Verdict) -> Result:
        if case.not_run is not None:
            where = (self.target.name, self.cpu.name)
            result = Result(case.suite, case.name, *where, "not run", "not run", None, case.not_run)
            return dataclasses.replace(result, is_model=case.is_model)
        answers = case.answers or Answers(steps=())
        return Result(
            case.suite,
            case.name,
            self.target.name,
            self.cpu.name,
            how="device" if self.device else availability(self.target).how,
            status="failed" if verdict.problem else "passed",
            reference=REFERENCE_NAMES[answers.reference] if answers.reference else None,
            message=verdict.problem or "",
            error=verdict.error,
            tolerance_used=verdict.tolerance_used,
            notes=(*verdict.notes, *answers.notes),
            flags=answers.flags,
            is_model=case.is_model,
            threads=self.threads,
        )


def judge_all(cases: Mapping[int, tuple[Path, Answers]], run: RunJobs) -> dict[int, Verdict]:
    results = run([judge.whole_job(*case) for case in cases.values()])
    verdicts = {
        number: judge.judge_whole(answers, result)
        for (number, (_, answers)), result in zip(cases.items(), results, strict=True)
    }
    again = [
        number
        for number, (_, answers) in cases.items()
        if judge.needs_segments(answers, verdicts[number])
    ]
    results = run([judge.segmented_job(*cases[number]) for number in again])
    for number, result in zip(again, results, strict=True):
        verdicts[number] = judge.judge_segments(cases[number][1], result, verdicts[number])
    return verdicts
