"""An Android device or emulator, through adb."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tftrim import link
from tftrim.check.execute import wire
from tftrim.check.execute.devices.device import (
    Device,
    ProgramParts,
    alarm_seconds,
    ask,
    from_shell_status,
)
from tftrim.check.execute.machines import Cpu, cpus_with
from tftrim.compile import ObjectCache
from tftrim.errors import TftrimError
from tftrim.targets import TARGETS, Target

_SCRATCH = "/data/local/tmp"  # The one place where adb's shell may both write and execute.
_REMEDY = "Check the cable and the device's free space, and that `adb devices` lists it."
_SLOWEST_BYTES_A_SECOND = 200_000
# Before Android 7, adb does not pass an exit status on, so the shell prints it.
_STATUS_MARK = "tftrim-status="
_STATUS = re.compile(rf"{_STATUS_MARK}(\d+)( replied)?")
# An x86 emulator may list Arm's ABIs too, but it translates them.
_TARGETS_BY_MAIN_ABI = {
    "arm64-v8a": {"arm64-v8a": "android-arm64", "armeabi-v7a": "android-armv7"},
    "armeabi-v7a": {"armeabi-v7a": "android-armv7"},
    "x86_64": {"x86_64": "android-x86_64"},
}
# NumPy's names for features, with the flags of /proc/cpuinfo that make each up.
_CPU_FLAGS = {
    "ASIMDDP": "asimddp",
    "AVX2": "avx2",
    "F16C": "f16c",
    "FMA3": "fma",
    "AVX512_SKX": "avx512f avx512bw avx512dq avx512vl",
    "AVX512VNNI": "avx512_vnni",
}
_STATE_REMEDIES = {
    "unauthorized": "Unlock it, and allow USB debugging from this computer.",
    "no permissions": "Give this user access to it with a udev rule.",
}


@dataclass(frozen=True)
class AndroidDevice(Device):
    adb: tuple[str, ...]
    """The command, with the serial."""
    features: frozenset[str]

    def cpus(self, target: Target) -> list[Cpu]:
        return cpus_with(target.architecture, self.features)

    def write_program(self, target: Target, parts: ProgramParts, output: Path) -> None:
        link.build_program(
            target,
            parts.sources,
            output,
            libraries=parts.libraries,
            include_dirs=parts.include_dirs,
            flags=parts.flags,
            imports=parts.imports,
            cache=ObjectCache(),
            for_bionic=True,
        )

    def write_library(
        self, target: Target, inputs: Sequence[Path], names: Sequence[str], folder: Path
    ) -> Path:
        [library] = inputs
        return shutil.copyfile(library, folder / "tested.so")

    def run(self, program: Path, patience: float, log: Path) -> int | None:
        folder, reply = program.parent, wire.REPLY_FILE
        self._send(folder)
        script = (
            f"cd {_remote(folder)} && rm -f {reply} && chmod 755 {program.name} && "
            f"LD_LIBRARY_PATH=. ./{program.name} . {alarm_seconds(patience)}; "
            f"echo {_STATUS_MARK}$? $(test -e {reply} && echo replied)"
        )
        self._follow([*self.adb, "shell", script], patience, log)
        printed = log.read_text("utf-8", errors="replace")
        ending = _STATUS.search(printed)
        if ending is None:
            said = printed.strip()[-500:]
            raise TftrimError(f"The connection to {self.name} was lost. {_REMEDY}\n{said}".strip())
        log.write_text(printed.replace(ending[0], ""), "utf-8")
        if ending[2]:
            pull = ["pull", f"{_remote(folder)}/{reply}", str(folder / reply)]
            ask([*self.adb, *pull], _REMEDY, patience)
        return from_shell_status(int(ending[1]))

    def clean_up(self, folder: Path) -> None:
        with contextlib.suppress(TftrimError):  # It may be gone, which has then been reported.
            ask([*self.adb, "shell", f"rm -rf {_remote(folder)}"], _REMEDY)

    def _send(self, folder: Path) -> None:
        """Moves the files, so that none is sent twice; as a folder, so that any number fit."""
        files = list(folder.iterdir())
        size = sum(path.stat().st_size for path in folder.rglob("*"))
        with tempfile.TemporaryDirectory(dir=folder) as outbox:
            parcel = Path(outbox) / folder.name
            parcel.mkdir()
            for path in files:
                path.rename(parcel / path.name)
            seconds = size / _SLOWEST_BYTES_A_SECOND
            ask([*self.adb, "push", parcel, f"{_SCRATCH}/"], _REMEDY, seconds)


def _remote(folder: Path) -> str:
    """A temporary folder's name is random, and needs no quoting."""
    return f"{_SCRATCH}/{folder.name}"


def find_adb() -> str | None:
    """The one on PATH, or else the SDK's."""
    roots = filter(None, map(os.environ.get, ("ANDROID_HOME", "ANDROID_SDK_ROOT")))
    paths = (None, *(Path(root) / "platform-tools" for root in roots))
    return next(filter(None, (shutil.which("adb", path=path) for path in paths)), None)


def find_android_device(serial: str | None) -> AndroidDevice:
    program = find_adb()
    if program is None:
        raise TftrimError(
            "adb was not found. Install Android's platform tools (on Debian: apt-get install adb), "
            "and put adb on PATH or set ANDROID_HOME."
        )
    listing = ask([program, "devices"], "Check that adb works.")
    states = dict(re.findall(r"^([^\t\n]+)\t(no permissions|\w+)", listing, re.MULTILINE))
    serial = _pick(serial or os.environ.get("ANDROID_SERIAL"), states)

    adb = (program, "-s", serial)
    answer = ask([*adb, "shell", "getprop; cat /proc/cpuinfo 2>&1; true"], _REMEDY)
    properties = dict(re.findall(r"^\[(.+?)\]: \[(.*)\]$", answer, re.MULTILINE))
    model, release = properties.get("ro.product.model"), properties.get("ro.build.version.release")
    name = f"{model or 'The device'} ({serial}, Android {release or 'of unknown version'})"
    return AndroidDevice(name, _targets(name, properties), adb, _features(answer))


def _pick(serial: str | None, states: Mapping[str, str]) -> str:
    attached = ", ".join(states) or "none"
    if not serial:
        if not states:
            raise TftrimError(
                "No Android device is attached. Connect one with USB debugging on, or start an "
                "emulator, until `adb devices` lists it."
            )
        ready = [name for name, state in states.items() if state == "device"]
        if len(ready) > 1:
            raise TftrimError(
                f"Several Android devices are attached: {attached}. "
                f"Choose one, as in --device android:{ready[0]}"
            )
        serial = (ready or list(states))[0]
    if serial not in states:
        raise TftrimError(f"No Android device has the serial '{serial}'. Attached: {attached}.")
    if states[serial] != "device":
        remedy = _STATE_REMEDIES.get(states[serial], "Connect it again, and let Android start.")
        raise TftrimError(f"adb lists {serial} as '{states[serial]}'. {remedy}")
    return serial


def _targets(name: str, properties: Mapping[str, str]) -> tuple[Target, ...]:
    abis = properties.get("ro.product.cpu.abilist", "").split(",")
    if not abis[0]:  # The property came with Android 5.
        raise TftrimError(f"{name} lists no ABIs. Use a device with Android 5.0 or later.")
    if abis[0] not in _TARGETS_BY_MAIN_ABI:
        raise TftrimError(
            f"{name} has the ABI {abis[0]}, for which there is no target. "
            f"Use a device with one of {', '.join(_TARGETS_BY_MAIN_ABI)}."
        )
    known = _TARGETS_BY_MAIN_ABI[abis[0]]
    return tuple(TARGETS[known[abi]] for abi in abis if abi in known)


def _features(cpuinfo: str) -> frozenset[str]:
    """Those that every core has."""
    cores = re.findall(r"^(?:Features|flags)\s*:(.*)$", cpuinfo, re.MULTILINE) or [""]
    return frozenset(
        name
        for name, flags in _CPU_FLAGS.items()
        if all(set(flags.split()) <= set(core.split()) for core in cores)
    )
