import platform

import pytest

from tftrim.compile.flags import INSTRUCTION_SET_FLAGS
from tftrim.errors import TftrimError
from tftrim.targets import TARGETS, host_target, resolve_targets


def test_groups_and_lists_expand_in_order_and_once_each():
    targets = resolve_targets(["windows-arm64, Android", "windows,"])
    assert [target.name for target in targets] == [
        *("windows-arm64", "android-arm64", "android-armv7", "android-x86_64", "windows-x86_64")
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("andriod", "android"),
        ("android-arm64-v8a", "android-arm64"),
        ("android-armeabi-v7a", "android-armv7"),
        ("ios_arm64", "ios-arm64"),
        ("windows-x64", "windows-x86_64"),
        ("linux-aarch64", "linux-arm64"),
    ],
)
def test_a_mistyped_target_gets_the_nearest_word(typed, meant):
    with pytest.raises(TftrimError, match=f"Did you mean '{meant}'"):
        resolve_targets([typed])


@pytest.mark.parametrize("names", [[], [""], ["zzz"]])
def test_no_usable_target_lists_the_choices(names):
    with pytest.raises(TftrimError, match=r"macos-arm64\. Groups: android"):
        resolve_targets(names)


def pretend(monkeypatch, system, machine):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)


@pytest.mark.parametrize(
    ("system", "machine", "name"),
    [
        ("Linux", "aarch64", "linux-arm64"),
        ("Darwin", "arm64", "macos-arm64"),
        ("Windows", "AMD64", "windows-x86_64"),
        ("Windows", "ARM64", "windows-arm64"),
    ],
)
def test_the_host(monkeypatch, system, machine, name):
    pretend(monkeypatch, system, machine)
    assert resolve_targets(["host"]) == [TARGETS[name]]


def test_a_host_that_is_no_target(monkeypatch):
    pretend(monkeypatch, "Darwin", "x86_64")
    with pytest.raises(TftrimError, match="macos-x86_64"):
        host_target()


def test_every_instruction_set_has_flags_and_a_target():
    used = {name for target in TARGETS.values() for name in target.instruction_sets}
    assert used == set(INSTRUCTION_SET_FLAGS)
