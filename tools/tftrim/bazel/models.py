"""Finds the models among a rule's files, and passes converted ones from an action to the next."""

import pickle
import sys
from collections.abc import Sequence
from pathlib import Path

from tftrim.bazel.step import Message
from tftrim.convert import ConvertedModel
from tftrim.load import ModelSource, Quantization, find_models, parse_cut
from tftrim.load.folders import models_among
from tftrim.load.identify import SAVED_MODEL_FILES
from tftrim.load.passed_over import PassedOver, describe


class Sources(Message):
    files: tuple[Path, ...]
    graph_inputs: tuple[str, ...]
    graph_outputs: tuple[str, ...]
    allow_code: bool

    def find(
        self, quantization: Quantization | None = None, *, needs_weights: bool = True
    ) -> list[ModelSource]:
        return find_models(
            # If none looks like a model, the loader says what is wrong with each.
            _models_among(self.files) or self.files,
            parse_cut(self.graph_inputs, self.graph_outputs),
            quantization=quantization,
            allow_code=self.allow_code,
            needs_weights=needs_weights,
        )


def _models_among(files: Sequence[Path]) -> list[Path]:
    """What the command line would find in a folder that held just these files."""
    saved_models = [file.parent for file in files if file.name in SAVED_MODEL_FILES]
    loose = [file for file in files if set(saved_models).isdisjoint(file.parents)]
    passed_over: PassedOver = {}
    found = models_among(loose, passed_over)
    for line in describe(passed_over, Path()):
        print(line, file=sys.stderr)
    return sorted({*saved_models, *found})


def write_record(models: Sequence[ConvertedModel], path: Path) -> None:
    """Only an action of the same build reads it, with the same code."""
    path.write_bytes(pickle.dumps(list(models)))


def read_record(path: Path) -> list[ConvertedModel]:
    models: list[ConvertedModel] = pickle.loads(path.read_bytes())
    return models
