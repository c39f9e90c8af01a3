"""The runtime's global names, and the macros that put a prefix before them."""

import re

from tftrim.layout import runtime_dir

_FUNCTION = re.compile(r"\bTFTRIM_NAME\(\s*(\w+)\s*\)\s*\(")
_OPAQUE_STRUCT = re.compile(r"\btypedef\s+struct\s+(\w+)\s+\1\s*;")


def public_api() -> set[str]:
    """The functions that the public headers declare."""
    return _declared(_FUNCTION)


def public_renames(prefix: str) -> dict[str, str]:
    """Macros that let the runtime, and an app's unchanged source, use the prefixed names."""
    if not prefix:
        return {}
    # The C++ API is inline, so each runtime's copy needs a namespace of its own.
    names = sorted({*public_api(), "tflite"})
    return {"TFTRIM_NAME(name)": f"{prefix}##name", **{name: prefix + name for name in names}}


def internal_renames(prefix: str) -> dict[str, str]:
    """Macros for the runtime's own sources. Hidden names still clash between static libraries."""
    if not prefix:
        return {}
    # What the API leaves opaque is defined outside the namespace, and has member functions.
    return {name: prefix + name for name in sorted({*_declared(_OPAQUE_STRUCT), "tftrim"})}


def as_flags(macros: dict[str, str]) -> tuple[str, ...]:
    return tuple(f"-D{name}={value}" for name, value in macros.items())


def _declared(pattern: re.Pattern[str]) -> set[str]:
    headers = (runtime_dir() / "include").rglob("*.h")
    return {name for path in headers for name in pattern.findall(path.read_text("utf-8"))}
