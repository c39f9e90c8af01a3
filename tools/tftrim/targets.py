"""The one table of targets, which drives compiling, linking, packaging and checking."""

import difflib
import platform
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tftrim.errors import TftrimError

System = Literal["android", "ios", "macos", "windows", "linux"]
Architecture = Literal["arm64", "armv7", "x86_64"]
BinaryFormat = Literal["elf", "macho", "coff"]

_INSTRUCTION_SETS: dict[Architecture, tuple[str, ...]] = {
    "arm64": ("neon", "neondot", "neoni8mm", "neonfp16"),
    "armv7": ("neon",),
    "x86_64": ("sse2", "avx2", "avx512", "avx512vnni"),
}
_BINARY_FORMATS: dict[System, BinaryFormat] = {
    "android": "elf",
    "linux": "elf",
    "ios": "macho",
    "macos": "macho",
    "windows": "coff",
}


@dataclass(frozen=True)
class Target:
    name: str
    system: System
    architecture: Architecture
    triple: str
    """LLVM's name for it, which includes the oldest supported version of the system."""
    debug: bool = False
    symbol_prefix: str = ""
    """This and `debug` are set by `BuildOptions.apply`."""

    def __str__(self) -> str:
        return self.name

    @property
    def binary_format(self) -> BinaryFormat:
        return _BINARY_FORMATS[self.system]

    @property
    def is_simulator(self) -> bool:
        return self.triple.endswith("-simulator")

    @property
    def instruction_sets(self) -> tuple[str, ...]:
        """The folders under `ukernels/` that are compiled for it."""
        has_amx = (self.system, self.architecture) == ("linux", "x86_64")
        return _INSTRUCTION_SETS[self.architecture] + ("amx",) * has_amx

    @property
    def library_name(self) -> str:
        """A loader keeps one library of a name, so two runtimes in a program need two names."""
        return f"{self.symbol_prefix}tensorflowlite_c"

    @property
    def static_library(self) -> str:
        is_windows = self.binary_format == "coff"
        return f"{self.library_name}_static.lib" if is_windows else f"lib{self.library_name}.a"

    @property
    def shared_library(self) -> str | None:
        names = {"elf": f"lib{self.library_name}.so", "coff": f"{self.library_name}.dll"}
        return names.get(self.binary_format)

    @property
    def import_library(self) -> str | None:
        return f"{self.library_name}.lib" if self.binary_format == "coff" else None

    @property
    def libraries(self) -> tuple[str, ...]:
        """Every file in the target's output folder, but for a debug DLL's PDB."""
        names = (self.static_library, self.shared_library, self.import_library)
        return tuple(name for name in names if name)


TARGETS: dict[str, Target] = {
    target.name: target
    for target in (
        Target("android-arm64", "android", "arm64", "aarch64-linux-android21"),
        Target("android-armv7", "android", "armv7", "armv7a-linux-androideabi21"),
        Target("android-x86_64", "android", "x86_64", "x86_64-linux-android21"),
        Target("ios-arm64", "ios", "arm64", "arm64-apple-ios13.0"),
        # The simulator on Apple silicon begins with iOS 14.
        Target("ios-sim-arm64", "ios", "arm64", "arm64-apple-ios14.0-simulator"),
        Target("ios-sim-x86_64", "ios", "x86_64", "x86_64-apple-ios13.0-simulator"),
        Target("windows-x86_64", "windows", "x86_64", "x86_64-pc-windows-msvc"),
        Target("windows-arm64", "windows", "arm64", "aarch64-pc-windows-msvc"),
        Target("linux-x86_64", "linux", "x86_64", "x86_64-linux-gnu"),
        Target("linux-arm64", "linux", "arm64", "aarch64-linux-gnu"),
        Target("macos-arm64", "macos", "arm64", "arm64-apple-macos11.0"),
    )
}
GROUPS = ("android", "ios", "windows", "host")

# What other tools call the same things.
_SYNONYMS = {
    "aarch64": "arm64",
    "amd64": "x86_64",
    "arm64-v8a": "arm64",
    "armeabi-v7a": "armv7",
    "darwin": "macos",
    "x64": "x86_64",
    "x86-64": "x86_64",
}


def host_target() -> Target:
    """The target that this machine runs natively."""
    name = _in_our_words(f"{platform.system()}-{platform.machine()}")
    if name not in TARGETS:
        raise TftrimError(
            f"This machine ({name}) is not one of the targets, so 'host' has no meaning here. "
            f"Name the targets instead: {', '.join(TARGETS)}."
        )
    return TARGETS[name]


def resolve_targets(names: Iterable[str]) -> list[Target]:
    """Expands targets and groups, each perhaps a comma-separated list, in order and once each."""
    words = [word.strip() for name in names for word in name.split(",") if word.strip()]
    if not words:
        raise TftrimError(f"No target was named. {_choices()}")
    return list(dict.fromkeys(target for word in words for target in _expand(word)))


def _expand(word: str) -> list[Target]:
    name = word.lower()
    if name in TARGETS:
        return [TARGETS[name]]
    if name == "host":
        return [host_target()]
    if name in GROUPS:
        return [target for target in TARGETS.values() if target.system == name]
    nearest = difflib.get_close_matches(_in_our_words(name), [*TARGETS, *GROUPS], n=1, cutoff=0.5)
    suggestion = f" Did you mean '{nearest[0]}'?" if nearest else ""
    raise TftrimError(f"Unknown target '{word}'.{suggestion} {_choices()}")


def _in_our_words(name: str) -> str:
    name = name.lower()
    for theirs, ours in _SYNONYMS.items():
        name = name.replace(theirs, ours)
    return name


def _choices() -> str:
    return f"Targets: {', '.join(TARGETS)}. Groups: {', '.join(GROUPS)}."
