"""Finds the models in the files and folders that the user named."""

import dataclasses
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.load.containers import list_contents
from tftrim.load.cuts import deal_cut
from tftrim.load.folders import CHECKPOINT_WEIGHTS, is_checkpoint, search_folder
from tftrim.load.identify import (
    KNOWN_FORMATS,
    SAVED_MODEL_FILES,
    SUFFIXES,
    identify,
    require_saved_model,
    require_weights,
    saved_model_file,
)
from tftrim.load.naming import file_name, member_names, normal
from tftrim.load.passed_over import PassedOver, describe, name_some
from tftrim.load.source import Format, GraphCut, ModelSource, Quantization, location_of

_NO_CUT = GraphCut()


def find_models(
    paths: Sequence[Path],
    cut: GraphCut = _NO_CUT,
    *,
    quantization: Quantization | None = None,
    allow_code: bool = False,
    needs_weights: bool = True,
) -> list[ModelSource]:
    """The models in the order given, those of a folder by name. One error lists every bad file.

    What the search of a folder or a container passed over is printed to the standard error.
    """
    found: dict[str, ModelSource] = {}
    problems: list[str] = []
    for given in paths:
        search = _Search(needs_weights)
        for source in search.sources_at(given):
            # Names become file names, and Windows and macOS do not tell letter cases apart.
            earlier = found.setdefault(source.name.casefold(), source)
            if not earlier.path.samefile(source.path):
                problems.append(
                    f"Two models are named '{source.name}': {earlier.location} and "
                    f"{source.location}. Rename one, or give only the one that the app uses."
                )
        problems += search.problems
        for line in describe(search.passed_over, given):
            print(line, file=sys.stderr)
    if problems:
        raise TftrimError("\n".join(dict.fromkeys(problems)))
    if quantization and all(source.format is Format.TFLITE for source in found.values()):
        raise TftrimError(
            "A .tflite model cannot be quantized. Give the TensorFlow model that it came from."
        )
    return [
        source
        if source.format is Format.TFLITE
        else dataclasses.replace(source, quantization=quantization, allow_code=allow_code)
        for source in deal_cut(cut, list(found.values()))
    ]


@dataclasses.dataclass
class _Search:
    needs_weights: bool
    passed_over: PassedOver = dataclasses.field(default_factory=dict)
    problems: list[str] = dataclasses.field(default_factory=list)

    def sources_at(self, path: Path) -> list[ModelSource]:
        try:
            return self._in_folder(path) if path.is_dir() else self._in_file(path)
        except TftrimError as error:
            self.problems.append(str(error))
        except OSError as error:
            self.problems.append(f"{error.filename} cannot be read: {error.strerror}.")
        return []

    def _in_folder(self, folder: Path) -> list[ModelSource]:
        sources = []
        for path in search_folder(folder, self.passed_over):
            try:
                sources += self._sources(path)
            except TftrimError as error:
                if _is_often_no_model(path):
                    self.passed_over[path] = _said_of(path, error)
                else:
                    self.problems.append(str(error))
        if not sources and not self.problems:
            raise TftrimError(f"{folder} holds no model. Put in it a {KNOWN_FORMATS}.")
        # An archive often stays beside what was unpacked from it.
        loose = {source.name.casefold() for source in sources if not _is_copy(source)}
        copies = [each for each in sources if _is_copy(each) and each.name.casefold() in loose]
        self.passed_over |= {copy.location: "another model has its name" for copy in copies}
        return [source for source in sources if source not in copies]

    def _in_file(self, path: Path) -> list[ModelSource]:
        # People name a checkpoint by its prefix, or by any of its files.
        meta = path.parent / (CHECKPOINT_WEIGHTS.sub("", path.name) + ".meta")
        may_be_prefix = path.suffix.lower() not in SUFFIXES.keys() - {".tfl"}
        if may_be_prefix and meta.is_file() and is_checkpoint(meta):
            return self._sources(meta)
        if path.exists():
            return self._sources(path)
        container = next((parent for parent in path.parents if parent.is_file()), None)
        if container is None or identify(container) is not None:
            raise TftrimError(f"{path} does not exist. Give a model or a folder of models.")
        members = _Search(self.needs_weights)._in_container(container)
        if chosen := [source for source in members if source.location.is_relative_to(path)]:
            return chosen
        listed = ", ".join(str(source.location) for source in members)
        raise TftrimError(f"{path} does not exist. Choose from: {listed}.")

    def _sources(self, path: Path) -> list[ModelSource]:
        if path.name in SAVED_MODEL_FILES:
            path = path.parent
        if graph := saved_model_file(path):
            require_saved_model(path, graph)
            # Links stay unresolved, so that a model is named as the user sees it.
            folder = Path(os.path.normpath(path.absolute()))
            return [ModelSource(normal(folder.name), path, Format.SAVED_MODEL)]
        if CHECKPOINT_WEIGHTS.search(path.name):
            raise TftrimError(
                f"{path} holds a checkpoint's weights, but no .meta file with the graph lies "
                "beside it. Add that file, or export a SavedModel."
            )
        model_format = identify(path)
        if model_format is None:
            return self._in_container(path)
        name = file_name(path)
        if model_format is Format.CHECKPOINT:
            if self.needs_weights:
                require_weights(path.with_suffix(""), path)
            name = re.sub(r"(?<=.)\.ckpt(-\d+)?$", "", name)
        return [ModelSource(name, path, model_format)]

    def _in_container(self, path: Path) -> list[ModelSource]:
        contents = list_contents(path)
        if not contents.models:
            graphs = name_some([member[-1] for member in contents.graphs])
            remedy = f"Unpack it to use {graphs}." if graphs else "Check that it is the right file."
            raise TftrimError(f"{path} holds no TensorFlow Lite model. {remedy}")
        for member in contents.graphs:
            self.passed_over[location_of(path, member)] = "not .tflite; unpack it to use it"
        names = member_names(path, contents.models)
        return [
            ModelSource(name, path, Format.TFLITE, member=member)
            for name, member in zip(names, contents.models, strict=True)
        ]


def _is_often_no_model(path: Path) -> bool:
    """A folder may hold any zip file, so a fault in one does not stop its search."""
    return path.name.lower().removesuffix(".bytes").endswith(".zip") or (
        path.suffix.lower() == ".bytes" and "." not in path.stem
    )


def _is_copy(source: ModelSource) -> bool:
    return bool(source.member) or source.path.suffix.lower() in (".bytes", ".tfl")


def _said_of(path: Path, error: TftrimError) -> str:
    """Without the path, so that files with one fault share a line."""
    said = str(error).removeprefix(str(path))
    return f"it{said}" if said.startswith(" ") else f"its {said[1:]}"
