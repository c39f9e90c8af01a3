"""Finds the models to time, and makes one valid set of inputs for each."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tftrim.bench.results import Skipped
from tftrim.bench.runtime import Input, Workload
from tftrim.check import graphs
from tftrim.check.model_cases import FoundModel, find_model_cases
from tftrim.check.reference.keras_models import make_application
from tftrim.check.reference.model_inputs import ModelInputs
from tftrim.check.servable import missing_kernels
from tftrim.check.suite.reader import read_suite
from tftrim.check.suite.spec import ModelCase, Step
from tftrim.check.worker import NoAnswerError, Worker
from tftrim.convert.batch import convert_each
from tftrim.convert.result import Failure
from tftrim.errors import TftrimError
from tftrim.load import ModelSource
from tftrim.tflite.model import indices


def find_workloads(
    suites: Sequence[Path],
    models: Sequence[ModelSource] = (),
    *,
    corpus: Path | None = None,
    only: str | None = None,
) -> tuple[list[Workload], list[Skipped]]:
    """`only` is a regular expression that picks models by name."""
    found = [FoundModel.without_suite(model) for model in models]
    for path in dict.fromkeys(suites):
        found += find_model_cases(read_suite(path), corpus, ())
    if not found:
        raise TftrimError("There is no model to time. A suite lists them under 'models'.")
    found = [
        item for item in _named_apart(found) if re.search(only or "", item.name, re.IGNORECASE)
    ]
    if not found:
        raise TftrimError(f"No model's name matches '{only}'.")

    sources = [item.model for item in found if isinstance(item.model, ModelSource)]
    conversions = iter(convert_each(sources))
    outcomes: list[Workload | Skipped] = []
    with Worker() as worker:
        for item in found:
            converted = next(conversions) if isinstance(item.model, ModelSource) else None
            if isinstance(converted, Failure):
                outcomes.append(Skipped(item.name, converted.describe()))
            else:
                outcomes.append(_prepare(item, converted.content if converted else None, worker))
    workloads = [item for item in outcomes if isinstance(item, Workload)]
    return workloads, [item for item in outcomes if isinstance(item, Skipped)]


def _named_apart(found: Sequence[FoundModel]) -> Iterator[FoundModel]:
    seen: Counter[str] = Counter()
    for item in found:
        seen[item.name] += 1
        suffix = f"#{seen[item.name]}" if seen[item.name] > 1 else ""
        yield dataclasses.replace(item, name=item.name + suffix)


def _prepare(item: FoundModel, content: bytes | None, worker: Worker) -> Workload | Skipped:
    if item.not_run or item.spec.error:
        return Skipped(item.name, item.not_run or "Its suite expects it to be refused.")
    try:
        if content is not None and (missing := missing_kernels({item.name: content})):
            return Skipped(item.name, missing[item.name])
        workload = worker.call(_make_workload, item.name, item.spec, content, item.suite.folder)
    except (NoAnswerError, TftrimError) as error:
        return Skipped(item.name, str(error))
    except ValueError as error:
        raise TftrimError(f"{item.where}: in {item.name}, {error}") from error
    if content is None and (missing := missing_kernels({item.name: workload.content})):
        return Skipped(item.name, missing[item.name])
    return workload


def _make_workload(name: str, case: ModelCase, content: bytes | None, folder: Path) -> Workload:
    """With the inputs of the case's first step on the main graph. `content` is None for Keras."""
    input_range = None
    if content is None:
        application = make_application(case)
        content, input_range = application.content, application.input_range
    first = next((step for step in case.steps or () if step.signature is None), Step())
    one_step = case.model_copy(update={"steps": [Step(inputs=first.inputs)]})
    model = graphs.read_whole_model(content, name)
    [step] = ModelInputs(model, one_step, name, folder).steps(input_range)
    main = model.subgraphs[0]
    inputs = tuple(
        Input(index, tensor, is_resized=list(tensor.shape) != indices(main.tensors[index].shape))
        for index, tensor in zip(indices(main.inputs), step.inputs, strict=True)
    )
    return Workload(name, content, inputs)
