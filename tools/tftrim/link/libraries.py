"""Links a target's static and shared libraries."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tftrim.compile import ObjectCache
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
    objects = sorted((path.absolute() for path in objects), key=lambda path: path.name)
    out_dir = out_dir.absolute()
    out_dir.mkdir(parents=True, exist_ok=True)
    if target.shared_library is None:
        _check_imports(target, objects)
    else:
        with tempfile.TemporaryDirectory(prefix="tftrim-") as work:
            support = linker.support_library(target, Path(work), cache)
            libraries = [support, *write_stubs(target, Path(work))]
            link = _link_dll if target.binary_format == "coff" else _link_shared_object
            link(target, objects, libraries, out_dir / target.shared_library)
    linker.archive(target, objects, out_dir / target.static_library)


def _link_shared_object(
    target: Target, objects: Sequence[Path], libraries: Sequence[Path], output: Path
) -> None:
    """Visibility decides the exports: all is hidden but what a source marks."""
    flags = ["-shared", "-soname", output.name, "-Bsymbolic", "--exclude-libs=ALL", "--build-id"]
    linker.link_elf(target, [*flags, *objects, "--as-needed", *libraries], output)


def _link_dll(
    target: Target, objects: Sequence[Path], libraries: Sequence[Path], output: Path
) -> None:
    exports = [f"/export:{name}" for name in symbols.dll_exports(objects)]
    import_library = output.with_name(str(target.import_library))
    flags = ["/dll", "/entry:TftrimDllStart", f"/implib:{import_library}", *exports]
    linker.link_coff(target, [*flags, *objects, *libraries], output)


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
