"""Writes each case's model, and what TensorFlow computes for it."""

from pathlib import Path

from tftrim.bazel.models import read_record
from tftrim.bazel.step import Message, run_step
from tftrim.check.expected import Expectation, write_expectations
from tftrim.check.prepare import prepare
from tftrim.convert import ConvertedModel
from tftrim.inventory import take_inventory
from tftrim.tflite.model import CUSTOM_PREFIX

_HAS_CUSTOM_OP = "It has a custom op that only the app can register. Test it in the app."


class Request(Message):
    suites: tuple[Path, ...]
    """With none, the cases are the app's models."""
    corpus: Path | None
    app_record: Path | None
    custom_ops: tuple[str, ...]
    expected: Path


def _prepare_models(models: list[ConvertedModel], request: Request) -> None:
    needs = take_inventory({model.name: model.content for model in models}).needs
    custom_ops = {CUSTOM_PREFIX + name for name in request.custom_ops}
    left_out = {name for need, names in needs.items() if need.op in custom_ops for name in names}
    runnable = [model for model in models if model.name not in left_out]
    cases = prepare([], request.expected, models=runnable) if runnable else []
    cases += [
        Expectation(suite="", name=name, is_model=True, not_run=_HAS_CUSTOM_OP)
        for name in sorted(left_out)
    ]
    write_expectations(request.expected, cases)


def compute_expected(request: Request) -> None:
    app_models = read_record(request.app_record) if request.app_record else []
    if request.suites:
        prepare(request.suites, request.expected, corpus=request.corpus, app_models=app_models)
    else:
        _prepare_models(app_models, request)


if __name__ == "__main__":
    run_step(Request, compute_expected)
