"""Builds the runner, and test programs, from runtime/runner."""

import re
from collections.abc import Sequence
from pathlib import Path

from tftrim import link
from tftrim.check.execute.devices import Device
from tftrim.check.execute.machines import is_native
from tftrim.compile import ObjectCache
from tftrim.layout import runtime_dir
from tftrim.targets import TARGETS, Target

_POSIX_IMPORTS = {"c": ("_exit", "alarm", "atoi", "chdir", "clock_gettime", "vsnprintf", "write")}
_WINDOWS_IMPORTS = {
    "c": ("_write", "__stdio_common_vsprintf"),
    "kernel32": ("ExitProcess", "SetErrorMode", "SetUnhandledExceptionFilter"),
}


def runner_source(name: str) -> Path:
    return runtime_dir() / "runner" / name


def api_names(library: Path) -> list[str]:
    """The functions that the runner looks up, less those that are newer than the library."""
    source = runner_source("api.h").read_text("utf-8")
    content = library.read_bytes() if library.is_file() else b""
    optional = re.findall(r'FindOptionalSymbol\(library, "(\w+)"', source)
    required = re.findall(r"RUNNER_FIND\((\w+)\);", source)
    return [*required, *(name for name in optional if name.encode() in content)]


def loading_target(target: Target) -> Target:
    """What the program that loads the target's library is built for."""
    is_wrapped = target.binary_format == "macho" and not is_native(target)
    return TARGETS[f"linux-{target.architecture}"] if is_wrapped else target


def write_runner(target: Target, folder: Path, device: Device | None = None) -> Path:
    if device:
        return _build_for_device(device, target, folder, ["main.cc", "job.cc"])
    loader = loading_target(target)
    flags = [] if loader == target else ["-DRUNNER_HOSTS_APPLE_CODE"]
    return _build(loader, folder, [runner_source("main.cc"), runner_source("job.cc")], flags)


def write_timer(target: Target, folder: Path, device: Device) -> Path:
    return _build_for_device(device, target, folder, ["timer_main.cc"])


def write_test_program(
    target: Target,
    folder: Path,
    sources: Sequence[Path],
    libraries: Sequence[Path],
    include_dirs: Sequence[Path],
    flags: Sequence[str],
) -> Path:
    """A program that writes what its `main` returns to the reply."""
    sources = [*sources, runner_source("program_main.cc")]
    return _build(target, folder, sources, [*flags, "-Dmain=ProgramMain"], libraries, include_dirs)


def _build_for_device(device: Device, target: Target, folder: Path, names: Sequence[str]) -> Path:
    program = folder / "program"
    sources = [runner_source(name) for name in (*names, "wire.cc", "os_posix.cc")]
    device.write_program(target, sources, _POSIX_IMPORTS, program)
    return program


def _build(
    target: Target,
    folder: Path,
    sources: Sequence[Path],
    flags: Sequence[str],
    libraries: Sequence[Path] = (),
    include_dirs: Sequence[Path] = (),
) -> Path:
    is_windows = target.system == "windows"
    shared = ("wire.cc", "os_windows.cc" if is_windows else "os_posix.cc")
    program = folder / ("program.exe" if is_windows else "program")
    link.build_program(
        target,
        [*sources, *map(runner_source, shared)],
        program,
        libraries=libraries,
        include_dirs=include_dirs,
        flags=flags,
        imports=_WINDOWS_IMPORTS if is_windows else _POSIX_IMPORTS,
        cache=ObjectCache(),
    )
    return program
