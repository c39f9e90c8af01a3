"""The schema's generated classes, loaded by path: importing TensorFlow itself costs seconds."""

import functools
import importlib.util
from pathlib import Path
from typing import Any

from tftrim.errors import TftrimError


def schema_path() -> Path:
    package = importlib.util.find_spec("tensorflow")
    if package is None or package.origin is None:
        raise TftrimError("TensorFlow is not installed. Run: pip install tensorflow==2.21.0")
    return Path(package.origin).parent / "lite" / "python" / "schema_py_generated.py"


@functools.cache
def schema() -> Any:
    """The module, with `ModelT`, `BuiltinOperator` and the rest."""
    spec = importlib.util.spec_from_file_location("tftrim_tflite_schema", schema_path())
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@functools.cache
def enum_values(enum: str) -> dict[str, int]:
    members = vars(getattr(schema(), enum))
    return {name: value for name, value in members.items() if not name.startswith("_")}


@functools.cache
def enum_names(enum: str) -> dict[int, str]:
    return {value: name for name, value in enum_values(enum).items()}
