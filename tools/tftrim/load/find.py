"""Finds the models in the files and folders that the user named."""

import dataclasses
import glob
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.load.cuts import deal_cut
from tftrim.load.identify import (
    KNOWN_FORMATS,
    SAVED_MODEL_FILES,
    SUFFIXES,
    identify,
    is_text_graph,
    read_head,
    require_saved_model,
    require_weights,
    saved_model_file,
)
from tftrim.load.source import Format, GraphCut, ModelSource, Quantization

_WEIGHTS_SUFFIX = re.compile(r"\.(index|data-\d+-of-\d+)$")
_TRAINING_STEP = re.compile(r"(.+)-(\d+)\.meta")
_NO_CUT = GraphCut()


def find_models(
    paths: Sequence[Path],
    cut: GraphCut = _NO_CUT,
    *,
    quantization: Quantization | None = None,
    allow_code: bool = False,
    needs_weights: bool = True,
) -> list[ModelSource]:
    """The models in the order given, those of a folder by name. One error lists every bad file."""
    found: dict[str, ModelSource] = {}
    problems = []
    for given in paths:
        try:
            candidates = _candidates(given)
        except TftrimError as error:
            problems.append(str(error))
            continue
        for path in candidates:
            try:
                _add(found, _source_at(path, needs_weights))
            except TftrimError as error:
                problems.append(str(error))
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


def _add(found: dict[str, ModelSource], source: ModelSource) -> None:
    # Names become file names, and Windows and macOS do not tell letter cases apart.
    earlier = found.setdefault(source.name.casefold(), source)
    if not earlier.path.samefile(source.path):
        raise TftrimError(
            f"Two models are named '{source.name}': {earlier.path} and {source.path}. "
            "Rename one, or give only the one that the app uses."
        )


def _candidates(path: Path) -> list[Path]:
    try:
        if path.is_dir():
            inside = list(_walk(path, frozenset()))
            if not inside:
                raise TftrimError(f"{path} holds no model. Put in it a {KNOWN_FORMATS}.")
            return inside
        # People name a checkpoint by its prefix, or by any of its files.
        meta = path.parent / (_WEIGHTS_SUFFIX.sub("", path.name) + ".meta")
        if path.suffix.lower() not in SUFFIXES and meta.is_file():
            return [meta]
        if path.exists():
            return [path]
    except OSError as error:
        raise TftrimError(f"{error.filename} cannot be read: {error.strerror}.") from error
    raise TftrimError(f"{path} does not exist. Give a model or a folder of models.")


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    if saved_model_file(folder):
        yield folder
        return
    if folder.resolve() in above:  # A link back up the tree.
        return
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    for entry in entries:
        if entry.is_dir():
            yield from _walk(entry, above | {folder.resolve()})
        elif is_model(entry, entries):
            yield entry


def is_model(file: Path, siblings: Sequence[Path]) -> bool:
    """Leaves out what commonly lies beside models under a model's suffix."""
    claimed = SUFFIXES.get(file.suffix.lower())
    if claimed is Format.TEXT_GRAPH_DEF:
        # Label maps, a text copy of a frozen graph, and the graph that training writes.
        training_log = file.name == "graph.pbtxt" and any(s.suffix == ".meta" for s in siblings)
        if training_log or file.with_suffix(".pb") in siblings:
            return False
        return file.is_file() and file.stat().st_size > 0 and is_text_graph(read_head(file))
    if claimed is Format.CHECKPOINT:
        return _is_checkpoint(file) and not _has_later_step(file, siblings)
    return claimed is not None and not file.name.lower().endswith(".weights.h5")


def _is_checkpoint(meta: Path) -> bool:
    """Unity, for one, writes a YAML .meta file beside every asset."""
    if ".ckpt" in meta.name or any(meta.parent.glob(glob.escape(meta.stem) + ".index")):
        return True
    return not read_head(meta).startswith(b"fileFormatVersion")


def _has_later_step(meta: Path, siblings: Sequence[Path]) -> bool:
    own = _TRAINING_STEP.fullmatch(meta.name)
    others = (_TRAINING_STEP.fullmatch(sibling.name) for sibling in siblings)
    return own is not None and any(
        other and other[1] == own[1] and int(other[2]) > int(own[2]) for other in others
    )


def _source_at(path: Path, needs_weights: bool) -> ModelSource:
    if path.name in SAVED_MODEL_FILES:
        path = path.parent
    if graph := saved_model_file(path):
        require_saved_model(path, graph)
        # Links stay unresolved, so that a model is named as the user sees it.
        folder = Path(os.path.normpath(path.absolute()))
        return ModelSource(_normal(folder.name), path, Format.SAVED_MODEL)
    if _WEIGHTS_SUFFIX.search(path.name):
        raise TftrimError(
            f"{path} holds a checkpoint's weights, but no .meta file with the graph lies beside "
            "it. Add that file, or export a SavedModel."
        )
    model_format = identify(path)
    name = path.stem
    if model_format is Format.CHECKPOINT:
        if needs_weights:
            require_weights(path.with_suffix(""), path)
        name = re.sub(r"(?<=.)\.ckpt(-\d+)?$", "", name)
    return ModelSource(_normal(name), path, model_format)


def _normal(name: str) -> str:
    """One spelling of a name on every file system, and always valid text."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
