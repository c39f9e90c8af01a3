"""The allow-list of what a library may import from the operating system."""

from collections.abc import Iterable, Mapping

from tftrim.layout import runtime_dir
from tftrim.targets import System, Target

Imports = Mapping[str, Iterable[str]]
"""Function names by library: `c`, `m`, `dl` or `kernel32`."""

ALLOW_LIST = "platform/imports.txt"
_VERSION_LINE = ["version", "1"]
_FAMILIES: dict[System, str] = {"ios": "apple", "macos": "apple"}

_SYSTEM = {"c": "libSystem.B.dylib", "m": "libSystem.B.dylib", "dl": "libSystem.B.dylib"}
_FILE_NAMES = {
    "android": {"c": "libc.so", "m": "libm.so", "dl": "libdl.so"},
    "linux": {"c": "libc.so.6", "m": "libm.so.6", "dl": "libdl.so.2"},
    "windows": {"c": "ucrtbase.dll", "m": "ucrtbase.dll", "kernel32": "kernel32.dll"},
    "apple": _SYSTEM,
}


def allowed_imports(target: Target) -> dict[str, set[str]]:
    path = runtime_dir() / ALLOW_LIST
    lines = (line.partition("#")[0].split() for line in path.read_text("utf-8").splitlines())
    version, *rows = filter(None, lines)
    if version != _VERSION_LINE:
        raise ValueError(f"{path} does not begin with '{' '.join(_VERSION_LINE)}'")
    allowed: dict[str, set[str]] = {}
    for library, systems, *names in rows:
        if systems == "all" or _family(target.system) in systems.split(","):
            allowed.setdefault(library, set()).update(names)
    return allowed


def by_file_name(system: System, *imports: Imports) -> dict[str, list[str]]:
    """Merges imports under the system's names for its libraries, leaving out those it lacks."""
    file_names = _FILE_NAMES[_family(system)]
    merged: dict[str, set[str]] = {}
    for group in imports:
        for library, names in group.items():
            if library in file_names:
                merged.setdefault(file_names[library], set()).update(names)
    return {file_name: sorted(names) for file_name, names in sorted(merged.items())}


def _family(system: System) -> str:
    return _FAMILIES.get(system, system)
