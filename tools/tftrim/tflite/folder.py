"""A folder of finished models: `<name>.tflite`, or `<name>/<name>.tflite` with its weight files.

A model says what its weight files are called, and two models often say the same.
"""

from collections.abc import Mapping
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.tflite.weights import Weights, named_files


def write_models(
    models: Mapping[str, bytes], folder: Path, weights: Mapping[str, Weights] | None = None
) -> None:
    """`weights` is by the model's name."""
    for name, content in models.items():
        files = {f"{name}.tflite": content}
        own = (weights or {}).get(name, {})
        for path, data in own.items():
            if files.setdefault(path, data) != data:
                raise TftrimError(f"{name} has a weight file named {path}. Rename the model.")
        for path, data in files.items():
            file = folder / name / path if own else folder / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)


def model_file(folder: Path, name: str) -> Path:
    with_weights = folder / name / f"{name}.tflite"
    return with_weights if with_weights.is_file() else folder / f"{name}.tflite"


def model_names(folder: Path) -> list[str]:
    names = {path.name if path.is_dir() else path.stem for path in folder.glob("*")}
    return sorted(name for name in names if model_file(folder, name).is_file())


def read_models(folder: Path) -> dict[str, bytes]:
    return {name: model_file(folder, name).read_bytes() for name in model_names(folder)}


def weights_beside(model: Path, content: bytes) -> Weights:
    """Those of its weight files that are there."""
    files = {path: model.parent / path for path in named_files(content)}
    return {path: file.read_bytes() for path, file in files.items() if file.is_file()}
