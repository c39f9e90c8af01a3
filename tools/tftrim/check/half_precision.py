"""Runs a model again with half precision allowed, and says how much accuracy that loses."""

import dataclasses
from pathlib import Path

from tftrim.check import judge
from tftrim.check.expected import Answers, ExpectedStep
from tftrim.check.jobs import Job, JobResult
from tftrim.check.suite.spec import Tolerance

# Past this an app would get other answers, whether rounding or a kernel is to blame.
LARGEST_LOSS = Tolerance(of_largest=0.1)


def half_job(model: Path, answers: Answers) -> Job:
    return dataclasses.replace(judge.whole_job(model, answers), allows_fp16=True)


def with_loss(full: judge.Verdict, answers: Answers, result: JobResult) -> judge.Verdict:
    """`full` is the verdict in float32, which passed."""
    steps = tuple(map(_without_allowances, answers.steps))
    coarse = answers.model_copy(update={"tolerance": LARGEST_LOSS, "steps": steps})
    half = judge.judge_whole(coarse, result)
    # Classes and quantized values may flip, which is a loss to know of and no fault.
    may_flip = half.step is not None and any(step.cuts for step in answers.steps)
    if half.problem and not may_flip:
        advice = "The model is too sensitive or its values too large: the app must not allow fp16."
        return dataclasses.replace(full, problem=f"With fp16 allowed: {half.problem} {advice}")
    loss = half.problem or f"off by at most {half.error:.1e}"
    return dataclasses.replace(full, notes=(*full.notes, f"with fp16 allowed, {loss}"))


def _without_allowances(step: ExpectedStep) -> ExpectedStep:
    outputs = tuple(output.model_copy(update={"allowance": None}) for output in step.outputs)
    return step.model_copy(update={"outputs": outputs})
