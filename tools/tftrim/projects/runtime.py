"""An app's runtime as a project: the selected sources, copied with the headers that they need."""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from tftrim.compile import app_anchors, core_units, flags, naming, units
from tftrim.errors import TftrimError
from tftrim.layout import runtime_dir
from tftrim.package import write_headers
from tftrim.projects.description import Project, SourceGroup
from tftrim.projects.writing import write_projects
from tftrim.recipe import Recipe
from tftrim.targets import TARGETS

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]+)[">]', re.MULTILINE)
_SELECTED = "generated/selected.cc"


def write_runtime_project(
    recipe: Recipe,
    generated_dir: Path,
    folder: Path,
    *,
    app_sources: Sequence[Path] = (),
    app_include_dirs: Sequence[Path] = (),
    symbol_prefix: str = "",
) -> Project:
    runtime = runtime_dir()
    groups = _runtime_groups(recipe)
    write_headers(generated_dir, folder / "include", symbol_prefix)

    seeds = [runtime / name for group in groups for name in group.sources if name != _SELECTED]
    seeds.append(generated_dir / "selected.cc")
    include_dirs = [".", "generated"]
    if app_sources:
        seeds.append(runtime / "platform" / "app" / units.ANCHOR_HEADER)
        app_groups, app_dirs = _copy_app(app_sources, app_include_dirs, folder)
        groups += app_groups
        include_dirs += ["platform/app", *app_dirs]
    needed = _with_headers(seeds, [runtime, generated_dir])
    generated = [path for path in needed if path.parent == _normal(generated_dir)]
    _copy(needed.difference(generated), runtime, folder)
    _copy(
        (path for path in generated if path.suffix != ".hpp"), generated_dir, folder / "generated"
    )

    sources = {source for group in groups for source in group.sources}
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    defines = (units.IN_LIBRARY, *naming.as_flags(naming.internal_renames(symbol_prefix)))
    project = Project(
        name=f"{symbol_prefix}tensorflowlite_c",
        groups=tuple(groups),
        headers=tuple(sorted(files - sources)),
        public_include_dirs=("include",),
        include_dirs=tuple(include_dirs),
        defines=tuple(flag.removeprefix("-D") for flag in defines),
        flags=flags.DIALECT_FLAGS,
        cxx_flags=flags.CXX_DIALECT_FLAGS,
        needs_clang=True,
    )
    write_projects(project, folder)
    return project


def _runtime_groups(recipe: Recipe) -> list[SourceGroup]:
    """One group for the portable sources, and one for each instruction set."""
    core = [unit.source for unit in core_units(next(iter(TARGETS.values())))]
    by_set: dict[str | None, list[str]] = {None: [*core, _SELECTED]}
    for source in recipe.sources:
        by_set.setdefault(units.instruction_set_of(source), []).append(source)

    groups = [SourceGroup(tuple(by_set.pop(None)), _for_an_ide(flags.KERNEL_FLAGS))]
    for name, sources in sorted(by_set.items()):
        own = (*flags.MICROKERNEL_FLAGS, *flags.INSTRUCTION_SET_FLAGS[str(name)])
        able = {t.architecture for t in TARGETS.values() if name in t.instruction_sets}
        groups.append(SourceGroup(tuple(sources), _for_an_ide(own), tuple(sorted(able))))
    return groups


def _for_an_ide(own: Iterable[str]) -> tuple[str, ...]:
    """Warnings and optimization are the IDE's to set, but microkernels must stay inlined."""
    return tuple(f for f in own if f not in flags.SIZE_OPTIMIZATIONS and not f.startswith("-W"))


def _copy_app(
    sources: Sequence[Path], include_dirs: Sequence[Path], folder: Path
) -> tuple[list[SourceGroup], list[str]]:
    """The app's files keep their places relative to one another, under `app/`."""
    sources = list(dict.fromkeys(map(_normal, sources)))
    files = _with_headers(sources, include_dirs)
    used_dirs = [d for d in map(_normal, include_dirs) if any(d in path.parents for path in files)]
    if len(drives := sorted({path.drive.upper() for path in files})) > 1:
        raise TftrimError(
            f"The app's sources and headers lie on the drives {' and '.join(drives)}, and a "
            "project keeps their relative places. Move them to one drive."
        )
    top = Path(os.path.commonpath([*used_dirs, *(path.parent for path in files)]))
    _copy(files, top, folder / "app")

    def copied(path: Path) -> str:
        return ("app" / path.relative_to(top)).as_posix()

    groups = [
        SourceGroup((copied(source),), (*_for_an_ide(flags.APP_FLAGS), *units.anchor_flags(anchor)))
        for source, anchor in zip(sources, app_anchors(sources), strict=True)
    ]
    return groups, [copied(path) for path in used_dirs]


def _with_headers(sources: Iterable[Path], include_dirs: Sequence[Path]) -> set[Path]:
    """Follows includes under every condition, since a project serves every platform."""
    pending = [_normal(source) for source in sources]
    found = set(pending)
    for path in pending:
        for name in _INCLUDE.findall(path.read_bytes().removeprefix(b"\xef\xbb\xbf")):
            places = (_normal(root / os.fsdecode(name)) for root in (path.parent, *include_dirs))
            header = next(filter(Path.is_file, places), None)
            if header and header not in found:
                found.add(header)
                pending.append(header)
    return found


def _copy(files: Iterable[Path], source_dir: Path, folder: Path) -> None:
    for path in files:
        copy = folder / path.relative_to(_normal(source_dir))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _normal(path: Path) -> Path:
    # Links are not resolved: that would lead out of Bazel's sandbox.
    return Path(os.path.normpath(path.absolute()))
