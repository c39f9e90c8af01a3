"""Runs a model again with half precision allowed, and says how much accuracy that loses."""

import dataclasses
from pathlib import Path

from tftrim.check import judge
from tftrim.check.expected import Answers
from tftrim.check.jobs import Job, JobResult
from tftrim.check.suite.spec import Tolerance
from tftrim.select import Selection
from tftrim.textfile import read_text

# Past this an app would get other answers, whether rounding or a kernel is to blame.
LARGEST_LOSS = Tolerance(of_largest=0.1)


def has_half_kernels(build_dir: Path) -> bool:
    file = build_dir / "selection.json"
    return file.is_file() and Selection.from_json(read_text(file), str(file)).fp16


def half_job(model: Path, answers: Answers) -> Job:
    return dataclasses.replace(judge.whole_job(model, answers), allows_fp16=True)


def with_loss(full: judge.Verdict, answers: Answers, result: JobResult) -> judge.Verdict:
    """`full` is the verdict in float32, which passed."""
    half = judge.judge_whole(answers.model_copy(update={"tolerance": LARGEST_LOSS}), result)
    # Classes and quantized values may flip, which is a loss to know of and no fault.
    may_flip = half.step is not None and any(step.cuts for step in answers.steps)
    if half.problem and not may_flip:
        advice = "The model is too sensitive or its values too large: the app must not allow fp16."
        return dataclasses.replace(full, problem=f"With fp16 allowed: {half.problem} {advice}")
    loss = half.problem or f"off by at most {half.error:.1e}"
    return dataclasses.replace(full, notes=(*full.notes, f"with fp16 allowed, {loss}"))
