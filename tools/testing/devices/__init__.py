"""Stand-ins for `adb` and `xcrun`, which run what they are sent under qemu-user."""

import json
import os
import shlex
import sys
from pathlib import Path
from typing import Any

from tftrim import link
from tftrim.check.execute import machines
from tftrim.compile import ObjectCache, compile_units, find_toolchain, program_units
from tftrim.targets import Target

_HERE = Path(__file__).absolute().parent


def install(tool: str, folder: Path, **settings: Any) -> Path:
    """Writes the stand-in for `adb` or `xcrun`, and returns the folder to put on PATH."""
    program = folder / "bin" / tool
    program.parent.mkdir(parents=True, exist_ok=True)
    (folder / f"{tool}.json").write_text(json.dumps(settings), "utf-8")
    # The stand-in for adb needs only the standard library, and so starts faster.
    flags = ["-IS"] if tool == "adb" else []
    command = [sys.executable, *flags, str(_HERE / f"{tool}.py"), str(folder)]
    path = shlex.quote(os.pathsep.join(sys.path))
    program.write_text(f'#!/bin/sh\nPYTHONPATH={path} exec {shlex.join(command)} "$@"\n', "utf-8")
    program.chmod(0o755)
    return program.parent


def write_android_system(target: Target, root: Path) -> list[str]:
    """Lays out a linker and bionic's libraries, on glibc. Returns the command that runs in it."""
    qemu = machines.QEMUS[target.architecture]
    is_cross = machines.needs_cross_libc(target)
    glibc = qemu.cross_libc_root / "lib" if is_cross else Path("/lib/x86_64-linux-gnu")
    libraries = root / "system" / "lib"
    libraries.mkdir(parents=True)
    linker = root / "system" / "bin" / ("linker" if target.architecture == "armv7" else "linker64")
    linker.parent.mkdir()
    linker.symlink_to(next(glibc.glob("ld-linux*.so.*")).resolve())

    [start] = compile_units(program_units(target, [_HERE / "bionic.cc"]), root, cache=ObjectCache())
    real = link.write_stubs(target, root / "stubs", {"libc.so.6": (), "libm.so.6": ()})
    for name in ("libc.so", "libm.so", "libdl.so"):
        objects = [start.path] if name == "libc.so" else []
        arguments: list[str | Path] = ["-shared", "-soname", name, *objects, *real]
        find_toolchain().run("ld.lld", [*arguments, "-o", libraries / name])
    cpu = qemu.cpus[0].qemu_model or ""
    search = f"LD_LIBRARY_PATH={libraries}:{glibc}"
    return [qemu.program, "-cpu", cpu, "-L", str(root), "-E", search]
