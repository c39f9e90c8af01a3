"""The jobs that need a device or a tool chain, with stand-ins and with the system's compiler."""

import json
import shutil

import pytest
from click.testing import CliRunner

from nightly import apps, command, linking
from testing.devices.fixtures import runnable
from tftrim.targets import host_target

ONE_CASE = ("--suite=neg", "--case=extremes")


@pytest.fixture
def nightly(tmp_path):
    def run(*arguments, status=0):
        outcome = CliRunner().invoke(command.main, [*arguments, f"--out={tmp_path / 'out'}"])
        assert outcome.exit_code == status, outcome.output
        return json.loads((tmp_path / "out/report.json").read_bytes())

    return run


def outcomes(report):
    return {(case["target"], case["how"], case["status"]) for case in report["cases"]}


def test_android_uses_the_devices_that_are_ready(nightly, attach_phone):
    attach_phone(runnable("android-arm64"), devices={"A1": "device", "B2": "unauthorized"})
    assert outcomes(nightly("--job=android", *ONE_CASE)) == {("android-arm64", "device", "passed")}


def test_the_simulator_that_is_running_is_used(nightly, boot_simulators):
    target = runnable(f"ios-sim-{host_target().architecture}")
    boot_simulators(("U1", "iPad", "Shutdown"), ("U2", "iPhone 15", "Booted"))
    report = nightly("--job=ios-simulator", *ONE_CASE)
    assert outcomes(report) == {(target.name, "device", "passed")}


def test_linked_programs_must_print_the_right_answer(nightly, monkeypatch):
    if host_target().system != "linux" or not all(map(shutil.which, ("cmake", "cc"))):
        pytest.skip("not run: it needs Linux, CMake and a C compiler")
    names = {step["name"] for step in nightly("--job=link-linux")["steps"]}
    assert {"run static", "run shared"} < names
    monkeypatch.setattr(linking, "_WEIGHTS", [[1, 2, 3], [4, 5, 7]])
    failed = [s for s in nightly("--job=link-linux", status=1)["steps"] if s["status"] == "failed"]
    assert len(failed) == 2 and all("'754'" in step["message"] for step in failed)


def test_a_library_over_budget_fails_and_is_still_charted(nightly, monkeypatch):
    finder = apps.App("finder", apps.APPS[0].arguments[:1], {"host": 1000})
    monkeypatch.setattr(apps, "APPS", [finder])
    report = nightly("--job=sizes", "--target=host", status=1)
    assert "over the budget of 1,000" in report["steps"][0]["message"].partition("\n")[0]
    assert [size["size"] > 1000 for size in report["sizes"] if size["app"] == "finder"] == [True]
