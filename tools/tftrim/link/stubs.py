"""Stand-ins for the system's libraries, so that linking needs no SDK."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tftrim.compile import find_toolchain
from tftrim.link.imports import allowed_imports, by_file_name
from tftrim.targets import Target

_DLLTOOL_MACHINES = {"x86_64": "i386:x86-64", "arm64": "arm64"}


def write_stubs(
    target: Target, folder: Path, exports: Mapping[str, Sequence[str]] | None = None
) -> list[Path]:
    """A stub or an import library for each file name in `exports`; by default, the allow-list's."""
    if exports is None:
        exports = by_file_name(target.system, allowed_imports(target))
    write = _write_import_library if target.binary_format == "coff" else _write_elf_stub
    folder.mkdir(parents=True, exist_ok=True)
    return [write(target, folder.absolute() / name, names) for name, names in exports.items()]


def write_empty_library(target: Target, path: Path) -> None:
    """An ELF library that defines nothing: it stands in for bionic's when glibc does the work."""
    _write_elf_stub(target, path.absolute(), ())


def _write_elf_stub(target: Target, path: Path, names: Sequence[str]) -> Path:
    source, obj = path.with_name(f"{path.name}.s"), path.with_name(f"{path.name}.o")
    labels = (f".globl {name}\n.type {name}, %function\n{name}:\n" for name in names)
    source.write_text(".text\n" + "".join(labels) + ".long 0\n", encoding="utf-8")
    toolchain = find_toolchain()
    toolchain.run("clang", [f"--target={target.triple}", "-c", source, "-o", obj])
    toolchain.run("ld.lld", ["-shared", "-soname", path.name, obj, "-o", path])
    source.unlink()
    obj.unlink()
    return path


def _write_import_library(target: Target, dll: Path, names: Sequence[str]) -> Path:
    definition, library = dll.with_suffix(".def"), dll.with_suffix(".lib")
    definition.write_text("\n".join([f"LIBRARY {dll.name}", "EXPORTS", *names, ""]), "utf-8")
    machine = _DLLTOOL_MACHINES[target.architecture]
    find_toolchain().run("dlltool", ["-m", machine, "-d", definition, "-l", library])
    definition.unlink()
    return library
