"""Puts the models of several batches of suites in one folder, for one runtime to serve."""

from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.check.servable import servable_models
from tftrim.tflite.folder import write_models


class Request(Message):
    expected: tuple[Path, ...]
    models: Path


def gather_models(request: Request) -> None:
    for batch in request.expected:
        models = {f"{batch.name}-{name}": model for name, model in servable_models(batch).items()}
        write_models(models, request.models)


if __name__ == "__main__":
    run_step(Request, gather_models)
