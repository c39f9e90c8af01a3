"""Builds a program from freestanding sources that define `extern "C" int main(int, char**)`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from tftrim.compile import ObjectCache, compile_units, find_toolchain, program_units, runtime_unit
from tftrim.errors import TftrimError
from tftrim.link import linker
from tftrim.link.imports import Imports, allowed_imports, by_file_name
from tftrim.link.stubs import write_stubs
from tftrim.targets import Target

_STANDARD_IMPORTS: Imports = {
    "c": (
        *("abort", "calloc", "exit", "getenv", "realloc"),
        *("fclose", "fflush", "fopen", "fread", "fseek", "ftell", "fwrite", "putchar", "puts"),
    ),
    "dl": ("dlclose", "dlerror", "dlopen", "dlsym"),
    "kernel32": ("FreeLibrary", "GetLastError", "GetProcAddress", "LoadLibraryA", "LoadLibraryW"),
}
_GLIBC_START_IMPORTS: Imports = {"c": ("__libc_start_main",)}
_WINDOWS_START_IMPORTS: Imports = {
    "c": ("_configure_wide_argv", "__p___argc", "__p___wargv"),
    "kernel32": ("WideCharToMultiByte",),
}
_GLIBC_LOADERS = {
    "arm64": "/lib/ld-linux-aarch64.so.1",
    "armv7": "/lib/ld-linux.so.3",  # Debian's armel, which passes floats as Android does.
    "x86_64": "/lib64/ld-linux-x86-64.so.2",
}
_BIONIC_START_IMPORTS: Imports = {"c": ("__libc_init",)}
_ENTRY = "TftrimProgramStart"


def build_program(
    target: Target,
    sources: Sequence[Path],
    output: Path,
    *,
    libraries: Sequence[Path] = (),
    include_dirs: Sequence[Path] = (),
    flags: Sequence[str] = (),
    imports: Imports | None = None,
    cache: ObjectCache | None = None,
    for_bionic: bool = False,
) -> None:
    """Links `libraries` as an app would, with no whole-archive flag.

    The program may import the allow-list, common C functions, and `imports`. For Android it is a
    glibc program, which runs the target's code on Linux or under qemu-user; `for_bionic` makes it
    one for Android itself.
    """
    if target.system == "ios":
        raise TftrimError(f"tftrim links no programs for {target}: use its library from Xcode.")
    output = output.absolute()
    output.parent.mkdir(parents=True, exist_ok=True)
    units = program_units(target, sources, include_dirs, flags)
    start = "bionic_start" if for_bionic else "program_start"
    units.append(runtime_unit(target, f"platform/support/{start}.cc"))
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        work_dir = Path(folder)
        inputs = [item.path for item in compile_units(units, work_dir, cache=cache)]
        inputs += [library.absolute() for library in libraries]
        inputs.append(linker.support_library(target, work_dir, cache))
        wanted = (allowed_imports(target), _STANDARD_IMPORTS, imports or {})
        if for_bionic:
            exports = by_file_name("android", _BIONIC_START_IMPORTS, *wanted)
            _link_for_bionic(target, [*inputs, *write_stubs(target, work_dir, exports)], output)
        elif target.binary_format == "elf":
            exports = by_file_name("linux", _GLIBC_START_IMPORTS, *wanted)
            _link_for_glibc(target, [*inputs, *write_stubs(target, work_dir, exports)], output)
        elif target.binary_format == "coff":
            exports = by_file_name("windows", _WINDOWS_START_IMPORTS, *wanted)
            inputs += write_stubs(target, work_dir, exports)
            options = ["/subsystem:console", f"/entry:{_ENTRY}", "/noimplib"]
            linker.link_coff(target, [*options, *inputs], output)
        else:
            _link_for_macos("build-exe", inputs, output)


def link_macos_dylib(
    target: Target, inputs: Sequence[Path], names: Sequence[str], output: Path
) -> None:
    """What `names` need from the objects and archives, for a Mac that may have no Xcode."""
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        support = linker.support_library(target, Path(folder), ObjectCache())
        wanted = (word for name in names for word in ("--force_undefined", f"_{name}"))
        _link_for_macos("build-lib", ["-dynamic", *wanted, *inputs, support], output)


def _link_for_bionic(target: Target, inputs: Sequence[Path], output: Path) -> None:
    loader = "/system/bin/linker" if target.architecture == "armv7" else "/system/bin/linker64"
    options = ["-pie", f"--dynamic-linker={loader}", f"--entry={_ENTRY}"]
    linker.link_elf(target, [*options, *inputs], output)


def _link_for_glibc(target: Target, inputs: Sequence[Path], output: Path) -> None:
    loader = f"--dynamic-linker={_GLIBC_LOADERS[target.architecture]}"
    options = ["-pie", loader, f"--entry={_ENTRY}", "--allow-shlib-undefined", "-rpath=$ORIGIN"]
    linker.link_elf(target, [*options, *inputs], output)


def _link_for_macos(tool: str, inputs: Sequence[str | Path], output: Path) -> None:
    """Zig's own linker brings a description of libSystem, so it needs no stubs."""
    options = ["-target", "aarch64-macos.11.0", "-lc", "-fno-compiler-rt", "-fstrip", "-dead_strip"]
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        caches = ["--cache-dir", folder, "--global-cache-dir", folder]
        find_toolchain().run(tool, [*options, *caches, *inputs, f"-femit-bin={output}"])
