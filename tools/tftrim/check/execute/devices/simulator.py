"""A booted iOS simulator, through xcrun. Xcode's own linker and SDK make what runs in it."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from platform import machine

from tftrim.check.execute import wire
from tftrim.check.execute.devices.device import (
    Device,
    ProgramParts,
    alarm_seconds,
    ask,
    from_shell_status,
)
from tftrim.check.execute.machines import Cpu, cpus_with, host_features
from tftrim.compile import ObjectCache, compile_units, program_units
from tftrim.errors import TftrimError
from tftrim.targets import TARGETS, Target

_REMEDY = "Install Xcode with its iOS platform, and choose it with `sudo xcode-select --switch`."
_RUNTIME_PREFIX = "com.apple.CoreSimulator.SimRuntime.iOS-"


@dataclass(frozen=True)
class Simulator(Device):
    """It shares the Mac's files and processor."""

    xcrun: str
    udid: str

    def cpus(self, target: Target) -> list[Cpu]:
        return cpus_with(target.architecture, host_features())

    def write_program(self, target: Target, parts: ProgramParts, output: Path) -> None:
        units = program_units(target, parts.sources, parts.include_dirs, parts.flags)
        objects = compile_units(units, output.parent, cache=ObjectCache())
        self._link(target, [*(item.path for item in objects), *parts.libraries], output)

    def write_library(
        self, target: Target, inputs: Sequence[Path], names: Sequence[str], folder: Path
    ) -> Path:
        library = folder / "tested.dylib"
        self._link(target, ["-dynamiclib", *(f"-Wl,-u,_{n}" for n in names), *inputs], library)
        return library

    def run(self, program: Path, patience: float, log: Path) -> int | None:
        spawn = [self.xcrun, "simctl", "spawn", self.udid, str(program), str(program.parent)]
        status = self._follow([*spawn, alarm_seconds(patience)], patience, log)
        has_replied = program.with_name(wire.REPLY_FILE).exists()
        # simctl's own failures have statuses in the range of the signals.
        if not has_replied and self.udid not in {item.udid for item in _booted(self.xcrun)}:
            raise TftrimError(f"{self.name} was shut down. Run: xcrun simctl boot {self.udid}")
        return from_shell_status(status)

    def clean_up(self, folder: Path) -> None:
        """Nothing is copied into it."""

    def _link(self, target: Target, arguments: Sequence[str | Path], output: Path) -> None:
        clang = [self.xcrun, "--sdk", "iphonesimulator", "clang++", "-target", target.triple]
        ask([*clang, "-Wl,-dead_strip", *arguments, "-o", output], _REMEDY)


@dataclass(frozen=True)
class _Booted:
    udid: str
    name: str
    version: str

    def __str__(self) -> str:
        return f"{self.name} ({self.udid}, iOS {self.version} simulator)"


def find_xcrun() -> str | None:
    return shutil.which("xcrun")


def find_simulator(identifier: str | None) -> Simulator:
    """`identifier` is a UDID or a name."""
    xcrun = find_xcrun()
    if xcrun is None:
        raise TftrimError("xcrun was not found. The iOS simulator needs a Mac with Xcode.")
    booted = _booted(xcrun)
    found = [
        item
        for item in booted
        if identifier is None or identifier.lower() in (item.udid.lower(), item.name.lower())
    ]
    if not found:
        which = f" named '{identifier}'" if identifier else ""
        others = f" Booted: {', '.join(map(str, booted))}." if booted else ""
        raise TftrimError(
            f"No iOS simulator{which} is booted.{others} Pick one from `xcrun simctl list "
            "devices available`, and run: xcrun simctl bootstatus UDID -b"
        )
    if len(found) > 1:
        raise TftrimError(
            f"Several iOS simulators are booted: {', '.join(map(str, found))}. "
            f"Choose one, as in --device ios-sim:{found[0].udid}"
        )
    architecture = "x86_64" if machine() == "x86_64" else "arm64"
    return Simulator(str(found[0]), (TARGETS[f"ios-sim-{architecture}"],), xcrun, found[0].udid)


def _booted(xcrun: str) -> list[_Booted]:
    listing = ask([xcrun, "simctl", "list", "devices", "--json"], _REMEDY)
    try:
        return [
            _Booted(item["udid"], item["name"], key.removeprefix(_RUNTIME_PREFIX).replace("-", "."))
            for key, items in json.loads(listing)["devices"].items()
            for item in items
            if key.startswith(_RUNTIME_PREFIX) and item["state"] == "Booted"
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise TftrimError(f"simctl's list of simulators cannot be read. {_REMEDY}") from error
