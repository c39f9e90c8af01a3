"""Answers as xcrun does, with ld64.lld for Xcode's linker and qemu-user for the simulator.

The settings hold `devices`, as `simctl list` prints them.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

_SIGNAL_BASE = 128
_SIMULATOR_PLATFORM = 7


def _link(triple: str, arguments: list[str]) -> int:
    from tftrim.check.execute.machines import find_apple_linker

    architecture, _, system, platform = triple.split("-")
    version = system.removeprefix("ios")
    command = [find_apple_linker() or "", "-arch", architecture]
    command += ["-platform_version", f"ios-{platform}", version, version]
    command += ["-no_fixup_chains", "-undefined", "dynamic_lookup"]
    # Wrapping takes an image that starts at address 0.
    command += ["-dylib"] if "-dynamiclib" in arguments else ["-pagezero_size", "0"]
    for word in arguments:
        if word != "-dynamiclib":
            command += word.split(",")[1:] if word.startswith("-Wl,") else [word]
    return subprocess.call(command)


def _exports(dylib: Path) -> list[str]:
    import lief

    binary = lief.parse(dylib)
    assert isinstance(binary, lief.MachO.Binary)
    return [str(symbol.name).removeprefix("_") for symbol in binary.exported_symbols]


def _wrap(program: Path) -> list[str]:
    """Makes the program, and the dylib beside it, loadable by Linux. Gives the command."""
    import lief

    from tftrim import link
    from tftrim.check.execute import apple, machines
    from tftrim.compile import ObjectCache
    from tftrim.targets import TARGETS

    binary = lief.parse(program)
    assert isinstance(binary, lief.MachO.Binary) and binary.build_version
    assert binary.header.file_type == lief.MachO.Header.FILE_TYPE.EXECUTE and binary.main_command
    assert binary.build_version.platform.value == _SIMULATOR_PLATFORM
    architecture = binary.header.cpu_type.name.lower()
    linux, folder = TARGETS[f"linux-{architecture}"], program.parent
    loader = folder / "loader"
    if not loader.exists():
        for dylib in folder.glob("*.dylib"):
            apple.wrap_as_elf(dylib, _exports(dylib), linux, dylib)
        apple.wrap_as_elf(program, ["main"], linux, folder / "main.so")
        link.build_program(linux, [], loader, libraries=[folder / "main.so"], cache=ObjectCache())
    qemu = machines.QEMUS[linux.architecture]
    command = [qemu.program, "-cpu", qemu.cpus[0].qemu_model or ""]
    if machines.needs_cross_libc(linux):
        root = qemu.cross_libc_root
        command += ["-L", str(root), "-E", f"LD_LIBRARY_PATH={root / 'lib'}"]
    return [*command, str(loader)]


def _spawn(home: Path, program: str, arguments: list[str]) -> int:
    assert Path(program).is_absolute()
    # As in a simulator, the program gets neither the caller's folder nor its environment.
    command = [*_wrap(Path(program)), *arguments]
    status = subprocess.call(command, cwd=home, env={"PATH": os.environ["PATH"]})
    if status < 0:
        print(f"Child process terminated with signal {-status}", file=sys.stderr)
        return _SIGNAL_BASE - status
    return status


def main(home: Path, arguments: list[str]) -> int | str:
    devices = json.loads((home / "xcrun.json").read_text("utf-8"))["devices"]
    booted = [d["udid"] for items in devices.values() for d in items if d["state"] == "Booted"]
    match arguments:
        case ["simctl", "list", "devices", "--json"]:
            print(json.dumps({"devices": devices}))
            return 0
        case ["simctl", "spawn", udid, program, *rest] if udid in booted:
            return _spawn(home, program, rest)
        case ["simctl", "spawn", *_]:
            print("Process spawn via launchd failed because device is not booted.", file=sys.stderr)
            return 149
        case ["--sdk", "iphonesimulator", "clang++", "-target", triple, *rest]:
            return _link(triple, rest)
    return f"xcrun: error: unknown command {arguments}"


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
