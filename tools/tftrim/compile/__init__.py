"""The compile stage: the `*_units` functions say what to compile, and `compile_units` does it."""

from tftrim.compile.cache import ObjectCache, cache_dir
from tftrim.compile.compiler import ObjectFile, compile_units, included_headers
from tftrim.compile.toolchain import Toolchain, ToolError, find_toolchain
from tftrim.compile.units import (
    Unit,
    app_anchors,
    app_units,
    core_units,
    program_units,
    runtime_unit,
    selected_units,
    source_of,
    spare_units,
)

__all__ = [
    "ObjectCache",
    "ObjectFile",
    "ToolError",
    "Toolchain",
    "Unit",
    "app_anchors",
    "app_units",
    "cache_dir",
    "compile_units",
    "core_units",
    "find_toolchain",
    "included_headers",
    "program_units",
    "runtime_unit",
    "selected_units",
    "source_of",
    "spare_units",
]
