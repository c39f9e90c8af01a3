"""Runs cases on one library and one processor, in as few starts of an emulator as can be."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tftrim.check.diagnose import Diagnoser
from tftrim.check.execute import Cpu, Device, RunError, run_jobs
from tftrim.check.execute.library import AppOps, Library
from tftrim.check.execute.machines import Feature
from tftrim.check.expected import Expectation, PreparedOps, model_path
from tftrim.check.half_precision import half_job, with_loss
from tftrim.check.jobs import Job, JobResult
from tftrim.check.judge import Verdict
from tftrim.check.trial import Cases, RunJobs, judge_all
from tftrim.scratch import scratch_folder
from tftrim.targets import Target


@dataclass(frozen=True)
class Examiner:
    prepared: Path
    target: Target
    cpu: Cpu
    threads: int
    has_fp16: bool
    """Whether the build has half-precision kernels."""
    diagnoser: Diagnoser
    device: Device | None

    def verdicts(self, cases: Mapping[int, Expectation], library: Library) -> dict[int, Verdict]:
        """A library that no program can link, as a jar's DLL, gives none for ops from sources."""
        verdicts: dict[int, Verdict] = {}
        for ops in dict.fromkeys(case.app_ops for case in cases.values()):
            if ops and ops.sources and library.path.exists() and not library.for_linker.exists():
                continue
            alike = {
                number: (model_path(self.prepared, case.model), case.answers)
                for number, case in cases.items()
                if case.app_ops == ops and case.model and case.answers
            }
            verdicts |= self._judge(alike, functools.partial(self._run_jobs, library, ops))
        return verdicts

    def loading_problem(self, library: Library) -> str | None:
        """Any library that loads can refuse an empty file."""
        with scratch_folder() as folder:
            (folder / "empty.tflite").write_bytes(bytes(8))
            [result] = self._run_jobs(library, None, [Job(folder / "empty.tflite", ())])
        return None if result.is_refusal else result.error

    def _judge(self, cases: Cases, run: RunJobs) -> dict[int, Verdict]:
        verdicts = judge_all(cases, run)
        wrong = {
            number: verdict.step
            for number, verdict in verdicts.items()
            if verdict.step is not None and cases[number][1].interpreter
        }
        mismatches = [(*cases[number], step) for number, step in wrong.items()]
        findings = self.diagnoser.explain(mismatches, run, self.target, self.threads)
        for number, finding in zip(wrong, findings, strict=False):
            verdicts[number] = replace(
                verdicts[number], problem=f"{verdicts[number].problem}\n{finding}"
            )
        if self.has_fp16 and Feature.NEON_FP16 in self.cpu.features:
            sound = [n for n, (_, own) in cases.items() if not (verdicts[n].problem or own.refusal)]
            for number, result in zip(
                sound, run([half_job(*cases[n]) for n in sound]), strict=True
            ):
                verdicts[number] = with_loss(verdicts[number], cases[number][1], result)
        return verdicts

    def _run_jobs(
        self, library: Library, ops: PreparedOps | None, jobs: Sequence[Job]
    ) -> list[JobResult]:
        jobs = [replace(job, threads=self.threads) for job in jobs]
        cpu = self.cpu
        if not any(job.allows_fp16 for job in jobs):  # A model's metadata could allow it too.
            cpu = replace(cpu, features=cpu.features & ~Feature.NEON_FP16)
        files = tuple(self.prepared.absolute() / name for name in ops.sources) if ops else ()
        app_ops = AppOps(ops.function, files) if ops else None
        try:
            return run_jobs(self.target, library, jobs, cpu, app_ops=app_ops, device=self.device)
        except RunError as error:
            return [JobResult((), f"The runtime could not be started: {error}")] * len(jobs)
