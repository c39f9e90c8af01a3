"""The schema's generated classes, loaded by path: importing LiteRT would load its libraries."""

import functools
import importlib.util
from pathlib import Path
from typing import Any

from tftrim.errors import TftrimError


def schema_path() -> Path:
    package = importlib.util.find_spec("ai_edge_litert")
    if package is None or package.origin is None:
        raise TftrimError("LiteRT is not installed. Run: pip install ai-edge-litert==2.4.1")
    return Path(package.origin).parent / "schema_py_generated.py"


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
