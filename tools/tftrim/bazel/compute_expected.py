"""Writes each case's model, and what TensorFlow computes for it."""

from pathlib import Path

from tftrim.bazel.models import read_record
from tftrim.bazel.step import Message, run_step
from tftrim.check.prepare import prepare


class Request(Message):
    suites: tuple[Path, ...]
    """With none, the cases are the app's models."""
    corpus: Path | None
    app_record: Path | None
    seed: int
    expected: Path


def compute_expected(request: Request) -> None:
    app_models = read_record(request.app_record) if request.app_record else []
    prepare(
        request.suites,
        request.expected,
        corpus=request.corpus,
        app_models=app_models,
        models=[] if request.suites else app_models,
        seed=request.seed,
    )


if __name__ == "__main__":
    run_step(Request, compute_expected)
