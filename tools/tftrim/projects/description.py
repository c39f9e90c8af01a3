"""What a library is compiled from, in no build tool's terms.

Paths have `/`, and are absolute or start from the folder of the project files. Flags are spelled as
for clang. Exceptions and RTTI are on unless the flags turn them off.
"""

from dataclasses import dataclass
from pathlib import PureWindowsPath

from tftrim.targets import Architecture


@dataclass(frozen=True)
class SourceGroup:
    """Sources that share their flags."""

    sources: tuple[str, ...]
    flags: tuple[str, ...] = ()
    architectures: tuple[Architecture, ...] = ()
    """The only ones that compile them. If empty, all do."""
    on_windows: bool | None = None
    """True if only Windows compiles them, and False if all but Windows do."""

    def is_for(self, architecture: Architecture) -> bool:
        return not self.architectures or architecture in self.architectures


@dataclass(frozen=True)
class Project:
    name: str
    """Of the library and of the project files. It is a C identifier."""
    groups: tuple[SourceGroup, ...]
    headers: tuple[str, ...] = ()
    """Listed so that an IDE shows them."""
    public_include_dirs: tuple[str, ...] = ()
    """For the library, and for what depends on it."""
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    """`NAME` or `NAME=VALUE`."""
    flags: tuple[str, ...] = ()
    cxx_flags: tuple[str, ...] = ()
    """More flags, for C++ alone."""
    cxx_standard: int = 20
    needs_clang: bool = False

    def groups_for(self, *, windows: bool) -> list[SourceGroup]:
        return [group for group in self.groups if group.on_windows in (None, windows)]

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(source for group in self.groups for source in group.sources)

    @property
    def all_include_dirs(self) -> tuple[str, ...]:
        return self.public_include_dirs + self.include_dirs


def is_absolute(path: str) -> bool:
    return bool(PureWindowsPath(path).root)


def is_c(source: str) -> bool:
    return source.lower().endswith(".c")
