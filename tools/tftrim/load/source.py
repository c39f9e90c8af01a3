"""A model as the user gave it, with what they said about converting it."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tftrim.errors import TftrimError

QUANTIZATION_MODES = ("float16", "dynamic-range", "int8")

Shape = tuple[int, ...]
"""-1 stands for a dimension that stays resizable."""

MemberPath = tuple[str, ...]
"""A file's name in a container, after those of the containers inside it that lead there."""


class Format(str, enum.Enum):
    TFLITE = "tflite"
    GRAPH_DEF = "graph_def"
    TEXT_GRAPH_DEF = "text_graph_def"
    CHECKPOINT = "checkpoint"
    SAVED_MODEL = "saved_model"
    KERAS = "keras"
    KERAS_H5 = "keras_h5"


TFLITE_SUFFIXES = (".tflite", ".tfl", ".lite")
CONTAINER_SUFFIXES = (".litertlm", ".task", ".zip")
GRAPH_SUFFIXES = {
    ".pb": Format.GRAPH_DEF,
    ".pbtxt": Format.TEXT_GRAPH_DEF,
    ".meta": Format.CHECKPOINT,
    ".keras": Format.KERAS,
    ".h5": Format.KERAS_H5,
    ".hdf5": Format.KERAS_H5,
}


def location_of(path: Path, member: MemberPath) -> Path:
    """As the user writes it: the container's path goes on as if it were a folder."""
    names = (name if name.isprintable() else ascii(name) for name in member)
    return path.joinpath(*(name.lstrip("/") for name in names))


@dataclass(frozen=True)
class GraphCut:
    """Where a graph starts and ends. What is left out is inferred."""

    inputs: Mapping[str, Shape | None] = field(default_factory=dict)
    """A shape of None keeps the graph's own."""
    outputs: tuple[str, ...] = ()
    shared: frozenset[str] = frozenset()
    """Names that were given for several models at once, so that this one need not have them."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.inputs, *self.outputs)

    def without(self, names: frozenset[str]) -> "GraphCut":
        return GraphCut(
            {name: shape for name, shape in self.inputs.items() if name not in names},
            tuple(name for name in self.outputs if name not in names),
            self.shared - names,
        )


@dataclass(frozen=True)
class Quantization:
    mode: str
    """One of `QUANTIZATION_MODES`."""
    calibration: tuple[Path, ...] = ()
    """Typical inputs: .npy and .npz files, images, and folders of them."""
    pixel_range: tuple[float, float] = (0.0, 1.0)
    """What black and white become when an image feeds a float input."""

    def __post_init__(self) -> None:
        if self.mode not in QUANTIZATION_MODES:
            raise TftrimError(
                f"'{self.mode}' is not a quantization. Choose from {', '.join(QUANTIZATION_MODES)}."
            )
        if self.mode == "int8" and not self.calibration:
            raise TftrimError(
                "int8 quantization needs a calibration set: give typical inputs (.npy, .npz or "
                "images) with --calibration."
            )
        for path in self.calibration:
            if not path.exists():
                raise TftrimError(f"The calibration set {path} does not exist. Check the path.")


@dataclass(frozen=True)
class ModelSource:
    name: str
    path: Path
    """The model's file or container; a checkpoint's .meta file; a SavedModel's folder."""
    format: Format
    cut: GraphCut = GraphCut()
    quantization: Quantization | None = None
    allow_code: bool = False
    """Whether loading may run Python code that the file holds."""
    member: MemberPath = ()

    @property
    def location(self) -> Path:
        return location_of(self.path, self.member)
