"""Fixtures that attach a stand-in device."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from testing.devices import install, write_android_system
from tftrim.check.execute import availability
from tftrim.targets import TARGETS, Target

_ELF_MACHINES = {"arm64": 183, "armv7": 40, "x86_64": 62}
_ABIS = {"arm64": "arm64-v8a,armeabi-v7a,armeabi", "armv7": "armeabi-v7a", "x86_64": "x86_64,x86"}
IOS_RUNTIME = "com.apple.CoreSimulator.SimRuntime.iOS-17-5"


def runnable(name: str) -> Target:
    """The target. Only outside CI may a missing emulator skip the test."""
    available = availability(TARGETS[name])
    if available.how == "not run":
        assert not (available.can_be_emulated and os.environ.get("CI") == "true"), available.remedy
        pytest.skip(f"not run: {available.remedy}")
    return TARGETS[name]


@pytest.fixture(scope="session")
def android_system(tmp_path_factory: pytest.TempPathFactory) -> Callable[[Target], list[str]]:
    return functools.cache(lambda t: write_android_system(t, tmp_path_factory.mktemp("system")))


@pytest.fixture
def put_on_path(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[..., Path]:
    """Installs a stand-in ahead of any real tool, and gives its folder."""
    if os.name == "nt":
        pytest.skip("not run: the stand-ins are started by a POSIX shell")
    monkeypatch.delenv("ANDROID_SERIAL", raising=False)

    def put(tool: str, **settings: Any) -> Path:
        home = tmp_path / "the device"
        monkeypatch.setenv("PATH", str(install(tool, home, **settings)), prepend=os.pathsep)
        return home

    return put


@pytest.fixture
def attach_phone(
    put_on_path: Callable[..., Path], android_system: Callable[[Target], list[str]]
) -> Callable[..., Path]:
    """It runs programs of the target, if one is given."""

    def attach(target: Target | None = None, abis: str | None = None, **settings: Any) -> Path:
        own_abis = _ABIS[target.architecture if target else "arm64"]
        properties = {
            "ro.product.model": "Stand-in",
            "ro.build.version.release": "6.0",
            "ro.product.cpu.abilist": own_abis if abis is None else abis,
        }
        emulators = {_ELF_MACHINES[target.architecture]: android_system(target)} if target else {}
        usual = {"devices": {"A1": "device"}, "properties": properties, "emulators": emulators}
        return put_on_path("adb", **(usual | settings))

    return attach


@pytest.fixture
def boot_simulators(
    put_on_path: Callable[..., Path], monkeypatch: pytest.MonkeyPatch
) -> Callable[..., None]:
    """Each is a UDID, a name and a state. A booted watch comes with them."""

    def boot(*simulators: tuple[str, str, str], machine: str = "x86_64") -> None:
        rows = [dict(zip(("udid", "name", "state"), row, strict=True)) for row in simulators]
        watch = {"udid": "W", "name": "Watch", "state": "Booted"}
        devices = {IOS_RUNTIME: rows, IOS_RUNTIME.replace("iOS", "watchOS"): [watch]}
        put_on_path("xcrun", devices=devices)
        monkeypatch.setattr("tftrim.check.execute.devices.simulator.machine", lambda: machine)

    return boot
