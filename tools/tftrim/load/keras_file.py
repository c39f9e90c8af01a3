"""Reads what a Keras file says about itself, before Keras gets to run any of it."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tftrim.errors import TftrimError
from tftrim.load.source import Format

_CODE_CLASSES = ("Lambda", "TFSMLayer", "TorchModuleWrapper", "__lambda__")
_TRUSTED_PACKAGES = ("keras", "tf_keras")
# Keras 2 stores calls of TensorFlow's functions by name. These do more than compute.
_ACTING_FUNCTIONS = (
    *("autograph", "compat", "data", "experimental.dlpack", "io", "keras", "load_", "numpy_f"),
    *("print", "py_func", "raw_ops", "saved_model", "summary", "train"),
)


@dataclass(frozen=True)
class KerasFile:
    major_version: int
    code: tuple[str, ...]
    """The parts that would run Python code of the file's choosing when it is loaded."""


def read_keras_file(path: Path, model_format: Format) -> KerasFile:
    """Errors read on from the file's path."""
    try:
        version, config = _read_zip(path) if model_format is Format.KERAS else _read_h5(path)
        if config is None:
            raise TftrimError(
                "it holds weights but no model. Save the whole model with model.save()."
            )
        # The training configuration is never loaded.
        model = {key: part for key, part in json.loads(config).items() if key != "compile_config"}
        return KerasFile(int(version.partition(".")[0]), tuple(dict.fromkeys(_code_in(model))))
    except (
        AttributeError,
        KeyError,
        OSError,
        RecursionError,
        ValueError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise TftrimError(
            "it is not a Keras model, or is damaged or cut short. Save or download it again."
        ) from error


def _read_zip(path: Path) -> tuple[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("metadata.json"))["keras_version"], archive.read(
            "config.json"
        )


def _read_h5(path: Path) -> tuple[str, str | bytes | None]:
    import h5py  # Only .h5 files need it, and it is slow to import.

    with h5py.File(path, "r") as file:
        version = file.attrs.get("keras_version", "2")
        text = version.decode() if isinstance(version, bytes) else str(version)
        return text, file.attrs.get("model_config")


def _code_in(config: Any, layer: str = "the model") -> Iterator[str]:
    if isinstance(config, list):
        for item in config:
            yield from _code_in(item, layer)
    if not isinstance(config, dict):
        return
    kind, settings = config.get("class_name"), config.get("config")
    if isinstance(settings, dict) and isinstance(kind, str):
        layer = f"the {kind} layer '{settings['name']}'" if "name" in settings else layer
        if kind in _CODE_CLASSES or _acts(settings.get("function")):
            yield layer
            return
    module = config.get("module")
    if kind and isinstance(module, str) and not _is_trusted(module, kind):
        yield f"{layer}, from the module {module}"
    for part in config.values():
        yield from _code_in(part, layer)


def _is_trusted(module: str, kind: Any) -> bool:
    # Keras files built-in activations, which it looks up in its own table, under `builtins`.
    return module.partition(".")[0] in _TRUSTED_PACKAGES or (module, kind) == (
        "builtins",
        "function",
    )


def _acts(function: Any) -> bool:
    if not isinstance(function, str):
        return False
    return function.removeprefix("compat.v1.").startswith(_ACTING_FUNCTIONS)
