"""Finds the models that a suite names, and converts them."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path

from tftrim.check.suite.reader import Entry, Suite
from tftrim.check.suite.spec import ModelCase
from tftrim.check.suite.words import unknown
from tftrim.convert import ConvertedModel, Failure
from tftrim.convert.batch import convert_each
from tftrim.errors import TftrimError
from tftrim.load import GraphCut, ModelSource, find_models

AppModel = ModelSource | ConvertedModel

_NO_CORPUS = "It is in the corpus. Name that folder with --corpus or TFTRIM_CORPUS."
_NO_APP = "It is an app's model. Run the suite with a conformance_test that names the app."


@dataclasses.dataclass(frozen=True)
class FoundModel:
    suite: Suite
    name: str
    spec: ModelCase
    where: str
    model: AppModel | None = None
    """None for one that is yet to be made, or that cannot be had."""
    not_run: str | None = None
    failure: str | None = None
    """Why it did not convert."""

    @classmethod
    def without_suite(cls, model: AppModel) -> "FoundModel":
        path = str((model if isinstance(model, ModelSource) else model.source).location)
        return cls(Suite("", Path()), model.name, ModelCase(path=path), path, model)

    @property
    def converted(self) -> ConvertedModel | None:
        return self.model if isinstance(self.model, ConvertedModel) else None


def find_model_cases(
    suite: Suite, corpus: Path | None, app_models: Sequence[AppModel]
) -> Iterator[FoundModel]:
    for entry in suite.models:
        try:
            yield from _find(suite, entry, corpus, app_models)
        except TftrimError as error:
            raise TftrimError(f"{entry.where}: {error}") from error


def convert_found(found: Sequence[FoundModel]) -> list[FoundModel]:
    """Converts them all with one start of TensorFlow."""
    sources = [item.model for item in found if isinstance(item.model, ModelSource)]
    results = iter(convert_each(sources))

    def converted(item: FoundModel) -> FoundModel:
        result = next(results)
        if isinstance(result, Failure):
            return dataclasses.replace(item, failure=result.describe())
        return dataclasses.replace(item, model=result)

    return [converted(item) if isinstance(item.model, ModelSource) else item for item in found]


def _find(
    suite: Suite, entry: Entry[ModelCase], corpus: Path | None, app_models: Sequence[AppModel]
) -> list[FoundModel]:
    spec = entry.spec
    given = spec.keras or spec.app or Path(spec.corpus or spec.path or "").name.partition(".")[0]
    alone = FoundModel(suite, (spec.name or given) + entry.suffix, spec, entry.where)
    models: Sequence[AppModel]
    if spec.keras:
        return [alone]
    if spec.app:
        if not app_models:
            return [dataclasses.replace(alone, not_run=_NO_APP)]
        models = [model for model in app_models if spec.app in ("*", model.name)]
        if not models:
            raise TftrimError(unknown("model", spec.app, [model.name for model in app_models]))
    else:
        folder = corpus if spec.corpus else suite.folder
        if folder is None:
            return [dataclasses.replace(alone, not_run=_NO_CORPUS)]
        cut = GraphCut(dict(spec.graph_inputs), tuple(spec.graph_outputs))
        models = find_models([folder / (spec.corpus or spec.path or "")], cut)

    def name_of(model: AppModel) -> str:
        parts = (spec.name, None if spec.name and len(models) == 1 else model.name)
        return "/".join(filter(None, parts)) + entry.suffix

    return [dataclasses.replace(alone, name=name_of(model), model=model) for model in models]
