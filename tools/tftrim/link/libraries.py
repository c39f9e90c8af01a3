"""Links a target's static and shared libraries."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tftrim.compile import ObjectCache
from tftrim.compile.units import is_for_shared_library, is_for_static_library
from tftrim.link import linker, symbols
from tftrim.link.imports import allowed_imports
from tftrim.link.stubs import write_stubs
from tftrim.targets import Target

# `new`, `delete` and pure virtual calls: in a static library, the program's own link has them.
_CXX_SUPPORT = re.compile(r"_Zn[wa]m|_Zd[la]Pvm?|__cxa_pure_virtual")


def link_libraries(
    target: Target, objects: Sequence[Path], out_dir: Path, *, cache: ObjectCache | None = None
) -> None:
    """Writes `target.libraries` into `out_dir`. The order of `objects` does not matter."""
    out_dir.mkdir(parents=True, exist_ok=True)
    if target.shared_library is None:
        _check_imports(target, objects)
    else:
        link_shared_library(target, objects, out_dir / target.shared_library, cache=cache)
    link_static_library(target, objects, out_dir / target.static_library)


def link_static_library(target: Target, objects: Sequence[Path], output: Path) -> None:
    objects = [path for path in objects if is_for_static_library(path.name)]
    linker.archive(target, _in_order(objects), output.absolute())


def link_shared_library(
    target: Target,
    objects: Sequence[Path],
    output: Path,
    *,
    cache: ObjectCache | None = None,
    link_map: Path | None = None,
) -> None:
    """An ELF library named after `output`, or a DLL with its import library beside it."""
    objects = [path for path in objects if is_for_shared_library(path.name)]
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        work = Path(folder)
        libraries = [linker.support_library(target, work, cache), *write_stubs(target, work)]
        if target.binary_format == "coff":
            _link_dll(target, _in_order(objects), libraries, output, link_map)
        else:
            _link_shared_object(target, _in_order(objects), libraries, output.absolute(), link_map)


def _in_order(objects: Sequence[Path]) -> list[Path]:
    return sorted((path.absolute() for path in objects), key=lambda path: path.name)


def _link_shared_object(
    target: Target,
    objects: Sequence[Path],
    libraries: Sequence[Path],
    output: Path,
    link_map: Path | None,
) -> None:
    """Visibility decides the exports: all is hidden but what a source marks."""
    flags = ["-shared", "-soname", output.name, "-Bsymbolic", "--exclude-libs=ALL", "--build-id"]
    if link_map:
        flags.append(f"--Map={link_map}")
    linker.link_elf(target, [*flags, *objects, "--as-needed", *libraries], output)


def _link_dll(
    target: Target,
    objects: Sequence[Path],
    libraries: Sequence[Path],
    output: Path,
    link_map: Path | None,
) -> None:
    """A PDB records every path that the linker is given, so all its files lie in one folder."""
    exports = [f"/export:{name}" for name in symbols.dll_exports(objects, target.symbol_prefix)]
    results = [output, output.with_suffix(".lib")]
    flags = ["/dll", "/entry:TftrimDllStart", f"/implib:{results[1].name}", *exports]
    if link_map:
        flags.append(f"/lldmap:{link_map.absolute()}")
    if target.debug:
        results.append(output.with_suffix(".pdb"))
        flags += ["/debug", "/pdbaltpath:%_PDB%", r"/pdbsourcepath:C:\tftrim"]
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        work, inputs = Path(folder), [*objects, *libraries]
        for path in inputs:
            shutil.copyfile(path, work / path.name)
        names = [path.name for path in inputs]
        linker.link_coff(target, [*flags, *names], Path(output.name), cwd=work)
        for result in results:
            shutil.copy(work / result.name, result)


def _check_imports(target: Target, objects: Sequence[Path]) -> None:
    """With no shared library to link, a missing symbol would otherwise wait for Xcode."""
    allowed = set().union(*allowed_imports(target).values())
    missing = {
        name: users
        for name, users in symbols.macho_needs(objects).items()
        if name not in allowed and not _CXX_SUPPORT.fullmatch(name)
    }
    if missing:
        raise linker.undefined_symbols_error(target, missing)
