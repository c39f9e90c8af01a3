"""Tells the models in a folder from what commonly lies beside them."""

import glob
import mmap
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from tftrim.load.containers import is_container
from tftrim.load.identify import SUFFIXES, is_text_graph, read_head, saved_model_file
from tftrim.load.passed_over import PassedOver
from tftrim.load.source import CONTAINER_SUFFIXES, Format
from tftrim.output.record import MODELS_RECORD_NAME, RECORD_NAME, files_recorded_in
from tftrim.tflite.model import FILE_IDENTIFIER
from tftrim.tflite.weights import named_files

CHECKPOINT_WEIGHTS = re.compile(r"\.(index|data-\d+-of-\d+)$")

_TRAINING_STEP = re.compile(r"(.+)-(\d+)\.meta")
_NO_MODEL = "not a model"
_BY_SUFFIX = {
    **dict.fromkeys(
        (".onnx", ".pt", ".pt2", ".pth", ".pte", ".safetensors", ".gguf", ".mlmodel"),
        "another framework's model; export it to .tflite",
    ),
    **dict.fromkeys(
        (".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar"),
        "an archive that is no zip; unpack it if it holds models",
    ),
}


def search_folder(folder: Path, passed_over: PassedOver) -> list[Path]:
    """The models and containers at every depth, by name. The rest is added to `passed_over`."""
    if saved_model_file(folder):
        return [folder]
    entries = list(_walk(folder, frozenset()))
    models = models_among(entries, passed_over)
    if own := _own_output(entries, models):
        passed_over |= dict.fromkeys(own, "written by tftrim itself")
    return [model for model in models if model not in own]


def _own_output(entries: Sequence[Path], models: Sequence[Path]) -> set[Path]:
    """A build's files, unless its models are all there is; and conversions beside their sources."""

    def recorded(name: str) -> set[Path]:
        return {path for file in entries if file.name == name for path in files_recorded_in(file)}

    built, converted = recorded(RECORD_NAME), recorded(MODELS_RECORD_NAME)
    sources = {model.stem for model in models if model not in built | converted}
    converted_again = {path for path in converted if path.stem in sources}
    return set() if built.issuperset(models) else built | converted_again


def models_among(entries: Sequence[Path], passed_over: PassedOver) -> list[Path]:
    """Takes files, and folders that it does not look into."""
    siblings: dict[Path, set[Path]] = defaultdict(set)
    for entry in entries:
        siblings[entry.parent].add(entry)
    reasons = {entry: _why_no_model(entry, siblings[entry.parent]) for entry in entries}
    models = [entry for entry in entries if reasons[entry] is None]
    parts = set(_parts_of(models, siblings))
    passed_over |= {entry: why for entry, why in reasons.items() if why and entry not in parts}
    return models


def is_checkpoint(meta: Path) -> bool:
    """Unity, for one, writes a YAML .meta file beside every asset."""
    if ".ckpt" in meta.name or any(meta.parent.glob(glob.escape(meta.stem) + ".index")):
        return True
    return not read_head(meta).startswith(b"fileFormatVersion")


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    if saved_model_file(folder):
        yield folder
        return
    if folder.resolve() in above:  # A link back up the tree.
        return
    for entry in sorted(folder.iterdir()):
        if entry.is_dir() and not entry.name.startswith("."):
            yield from _walk(entry, above | {folder.resolve()})
        else:
            yield entry


def _why_no_model(file: Path, siblings: Collection[Path]) -> str | None:
    if file.name.startswith("."):
        return "hidden"
    if file.is_dir():
        return None
    suffix = file.suffix.lower()
    claimed = SUFFIXES.get(suffix)
    if claimed is Format.TEXT_GRAPH_DEF:
        return _why_no_text_graph(file, siblings)
    if claimed is Format.CHECKPOINT:
        if not is_checkpoint(file):
            return _NO_MODEL
        return "an earlier step of a checkpoint" if _has_later_step(file, siblings) else None
    if file.name.lower().endswith(".weights.h5"):
        return "weights with no model"
    # TFLearn names its checkpoints .tfl.
    if (claimed and suffix != ".tfl") or suffix in CONTAINER_SUFFIXES:
        return None
    head = _first_bytes(file)
    is_model = head[4:8] == FILE_IDENTIFIER
    if suffix == ".tfl":
        return None if is_model or Path(f"{file}.meta") not in siblings else _NO_MODEL
    if suffix == ".bytes":
        is_named_so = Path(file.stem).suffix.lower() in (".tflite", ".task", ".litertlm")
        return None if is_model or is_named_so or is_container(head) else _NO_MODEL
    if is_model:
        return "a TensorFlow Lite model under another suffix; name the file to use it"
    return _BY_SUFFIX.get(suffix, _NO_MODEL)


def _why_no_text_graph(file: Path, siblings: Collection[Path]) -> str | None:
    if file.with_suffix(".pb") in siblings:
        return "taken for a text copy of the .pb beside it"
    if file.name == "graph.pbtxt" and any(sibling.suffix == ".meta" for sibling in siblings):
        return "taken for the graph of the checkpoint beside it"
    if file.is_file() and file.stat().st_size > 0 and is_text_graph(file):
        return None
    return "text that is not a graph, such as a label map"


def _has_later_step(meta: Path, siblings: Collection[Path]) -> bool:
    own = _TRAINING_STEP.fullmatch(meta.name)
    others = (_TRAINING_STEP.fullmatch(sibling.name) for sibling in siblings)
    return own is not None and any(
        other and other[1] == own[1] and int(other[2]) > int(own[2]) for other in others
    )


def _first_bytes(file: Path) -> bytes:
    """Empty for what cannot be read: a bystander's faults are no error."""
    if not (file.is_file() and os.access(file, os.R_OK)):
        return b""
    with file.open("rb") as opened:
        return opened.read(16)


def _parts_of(models: Iterable[Path], siblings: dict[Path, set[Path]]) -> Iterator[Path]:
    """The weights that are read with these models."""
    for model in models:
        if model.suffix == ".meta":
            for file in siblings[model.parent]:
                if CHECKPOINT_WEIGHTS.sub("", file.name) == model.stem:
                    yield file
        elif _first_bytes(model)[4:8] == FILE_IDENTIFIER:
            yield from (model.parent / path for path in _weight_files(model))


def _weight_files(model: Path) -> list[str]:
    with model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return named_files(content)
