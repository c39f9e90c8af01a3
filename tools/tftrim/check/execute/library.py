"""One library of a build, and how a program comes to use it."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from tftrim.compile.flags import LANGUAGE_FLAGS
from tftrim.targets import Target


@dataclass(frozen=True)
class Library:
    path: Path
    """A shared or static library, or an import library with its DLL beside it."""
    symbol_prefix: str = ""

    @property
    def is_shared(self) -> bool:
        return self.path.suffix in (".so", ".dll")

    @property
    def for_linker(self) -> Path:
        return self.path.with_suffix(".lib") if self.path.suffix == ".dll" else self.path


@dataclass(frozen=True)
class AppOps:
    function: str
    """`void function(TfLiteInterpreterOptions*)`, which adds them."""
    files: tuple[Path, ...] = ()
    """Their sources and headers. None if the library holds them."""

    @property
    def sources(self) -> list[Path]:
        return [file for file in self.files if file.suffix.lower() in LANGUAGE_FLAGS]

    @property
    def include_dirs(self) -> list[Path]:
        """Each file's folder, and the one that holds them all."""
        folders = [file.parent for file in self.files]
        return list(dict.fromkeys([Path(os.path.commonpath(folders)), *folders])) if folders else []


def as_built(target: Target, build_dir: Path) -> Target:
    """With the symbol prefix that the names of its libraries have."""
    folder = build_dir / target.name
    names = [name for name in target.libraries if not (folder / name).is_file()]
    for name in names if len(names) == len(target.libraries) else ():
        before, _, after = name.partition(target.library_name)
        ending = target.library_name + after
        for path in sorted(folder.glob(f"{before}*{ending}")):
            return replace(target, symbol_prefix=path.name[len(before) : -len(ending)])
    return target


def main_library(target: Target, build_dir: Path) -> Library:
    """The shared one, for a target that has one."""
    built = as_built(target, build_dir)
    name = built.shared_library or built.static_library
    return Library(build_dir / target.name / name, built.symbol_prefix)
