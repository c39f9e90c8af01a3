"""What is said about a target that this machine cannot run."""

from dataclasses import replace

import pytest

from tftrim.check import execute
from tftrim.check.execute import machines
from tftrim.check.jobs import Job
from tftrim.errors import TftrimError
from tftrim.targets import TARGETS


@pytest.fixture
def bare_host(monkeypatch, tmp_path):
    """Makes this machine the named one, with nothing installed."""
    monkeypatch.setenv("PATH", str(tmp_path))
    qemus = {key: replace(qemu, cross_libc_root=tmp_path) for key, qemu in machines.QEMUS.items()}
    monkeypatch.setattr(machines, "QEMUS", qemus)
    return lambda name: monkeypatch.setattr(machines, "host_target", lambda: TARGETS[name])


@pytest.mark.parametrize(
    ("name", "packages"),
    [
        ("android-arm64", "qemu-user libc6-arm64-cross"),
        ("android-armv7", "qemu-user libc6-armel-cross"),
        ("android-x86_64", "qemu-user"),
        ("ios-arm64", "qemu-user libc6-arm64-cross lld-19"),
        ("windows-x86_64", "wine wine64"),
    ],
)
def test_a_missing_emulator_gives_not_run_and_the_command(bare_host, tmp_path, name, packages):
    bare_host("linux-x86_64")
    remedy = f"Run: sudo apt-get install {packages}"
    assert execute.availability(TARGETS[name]) == execute.Availability("not run", remedy, True)
    with pytest.raises(TftrimError, match=remedy):
        execute.run_jobs(TARGETS[name], tmp_path, [Job(tmp_path / "model.tflite", ())])


@pytest.mark.parametrize(
    "name", ["linux-x86_64", "linux-arm64", "windows-x86_64", "windows-arm64", "macos-arm64"]
)
def test_a_host_needs_nothing_installed(bare_host, name):
    bare_host(name)
    assert execute.availability(TARGETS[name]).how == "native"


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("linux-x86_64", "windows-arm64"),
        ("linux-arm64", "windows-arm64"),
        ("linux-arm64", "windows-x86_64"),
        ("macos-arm64", "android-arm64"),
        ("windows-x86_64", "ios-arm64"),
    ],
)
def test_what_no_package_would_run_cannot_be_emulated(bare_host, host, name):
    bare_host(host)
    available = execute.availability(TARGETS[name])
    assert (available.how, available.can_be_emulated) == ("not run", False)


@pytest.mark.parametrize("target", TARGETS.values(), ids=str)
def test_cpus_go_from_the_most_features_to_none(target):
    features = [cpu.features for cpu in execute.cpus_of(target)]
    assert features == sorted(set(features), reverse=True)
    assert features[-1] == machines.Feature.NONE
