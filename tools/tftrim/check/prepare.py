"""The first step: turns suites into a folder of models, inputs and expected values."""

import functools
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tftrim.check.expected import Answers, Expectation, models_folder, write_expectations
from tftrim.check.model_cases import AppModel, FoundModel, convert_found, find_model_cases
from tftrim.check.reference.models import expect_model
from tftrim.check.reference.op_cases import expect_op_case
from tftrim.check.suite.reader import Suite, find_suites, read_suite
from tftrim.check.worker import NoAnswerError, Worker
from tftrim.errors import TftrimError
from tftrim.tflite.folder import write_models
from tftrim.tflite.weights import Weights

_LONGEST_FILE_STEM = 80


@dataclass(frozen=True)
class _Task:
    case: Expectation
    where: str
    compute: Callable[[], tuple[bytes, Answers]] | None
    weights: Weights = field(default_factory=dict)


def prepare(
    suite_paths: Sequence[Path],
    out: Path,
    *,
    corpus: Path | None = None,
    app_models: Sequence[AppModel] = (),
    only: str | None = None,
    models: Sequence[AppModel] = (),
) -> list[Expectation]:
    """Writes `out`, which holds no absolute path and is the same each time.

    `app_models` are what suites name with `app`; `models` are checked with no suite.
    `only` is a regular expression that picks cases by name. A model that cannot be converted
    fails alone, and is bad input only if that leaves nothing to check.
    """
    suites = _read_suites(suite_paths)

    def is_wanted(suite: str, name: str) -> bool:
        return only is None or re.search(only, f"{suite}/{name}", re.IGNORECASE) is not None

    found = [FoundModel.without_suite(model) for model in models]
    found += [model for suite in suites for model in find_model_cases(suite, corpus, app_models)]
    tasks = [task for suite in suites for task in _op_tasks(suite)]
    tasks = [task for task in tasks if is_wanted(task.case.suite, task.case.name)]
    wanted = [model for model in found if is_wanted(model.suite.name, model.name)]
    tasks += map(_model_task, convert_found(wanted))
    if not tasks:
        raise TftrimError(f"No case's name matches '{only}'." if only else "Nothing to check.")
    failures = [task.case.failure for task in tasks if task.case.failure]
    if failures and not any(task.compute for task in tasks):
        raise TftrimError("\n".join(dict.fromkeys(failures)))

    models_folder(out).mkdir(parents=True, exist_ok=True)
    mistakes: dict[str, str] = {}
    cases = []
    with Worker() as worker:
        for task in tasks:
            try:
                cases.append(_carry_out(task, worker, out))
            except (ValueError, TftrimError) as error:
                mistakes.setdefault(task.where, f"{task.where}: in {task.case.name}, {error}")
    if mistakes:
        raise TftrimError("\n".join(mistakes.values()))
    write_expectations(out, cases)
    return cases


def _read_suites(paths: Sequence[Path]) -> list[Suite]:
    suites, problems = [], []
    for path in dict.fromkeys(file for given in paths for file in find_suites(given) or [given]):
        try:
            suites.append(read_suite(path))
        except TftrimError as error:
            problems.append(str(error))
    if problems:
        raise TftrimError("\n".join(problems))
    return suites


def _op_tasks(suite: Suite) -> Iterator[_Task]:
    for entry in suite.op_cases:
        name = entry.spec.name + entry.suffix
        case = Expectation(
            suite=suite.name, name=name, targets=suite.targets, threads=entry.spec.threads
        )
        compute = functools.partial(expect_op_case, entry.spec, name, suite.folder)
        yield _Task(case, entry.where, compute)


def _model_task(found: FoundModel) -> _Task:
    suite = found.suite
    case = Expectation(
        suite=suite.name,
        name=found.name,
        targets=suite.targets,
        threads=found.spec.threads,
        is_model=True,
        failure=found.failure,
        not_run=found.not_run,
    )
    compute = functools.partial(expect_model, found.spec, found.converted, found.name, suite.folder)
    weights = found.converted.weights if found.converted else {}
    return _Task(case, found.where, None if found.not_run or found.failure else compute, weights)


def _carry_out(task: _Task, worker: Worker, out: Path) -> Expectation:
    if task.compute is None:
        return task.case
    try:
        content, answers = worker.call(task.compute)
    except NoAnswerError as error:
        return task.case.model_copy(update={"failure": str(error)})
    readable = re.sub(r"[^a-z0-9]+", "_", f"{task.case.suite} {task.case.name}".lower()).strip("_")
    digest = hashlib.sha256(content)
    for data in task.weights.values():
        digest.update(data)
    model = f"{readable[:_LONGEST_FILE_STEM]}_{digest.hexdigest()[:10]}"
    write_models({model: content}, models_folder(out), {model: task.weights})
    return task.case.model_copy(update={"model": model, "answers": answers})
