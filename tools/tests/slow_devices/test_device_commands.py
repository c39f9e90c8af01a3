"""`check` and `bench` with the real runtime, on each kind of stand-in device."""

import json

import pytest
from click.testing import CliRunner

from testing.devices.fixtures import runnable
from testing.models import two_signatures
from tftrim.cli import main
from tftrim.layout import runtime_dir

MODEL = runtime_dir().parent / "models/tfsmart/plate_finder.pb"


@pytest.fixture(params=["android-arm64", "ios-sim-arm64"])
def attached(request, attach_phone, boot_simulators):
    """The device's target, and its kind."""
    target = runnable(request.param)
    if target.system == "android":
        attach_phone(target, cpuinfo="Features\t: asimddp\n")
        return target.name, "android"
    boot_simulators(("U1", "iPhone 15", "Booted"), machine="arm64")
    return target.name, "ios-sim"


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_check_says_that_it_ran_on_a_device(attached, tmp_path):
    target, kind = attached
    file = tmp_path / "results.json"
    printed = run("check", MODEL, "--device", kind, "--all-cpus", "--threads=2", "--results", file)
    results = json.loads(file.read_text())["results"]
    assert {(r["target"], r["how"], r["status"]) for r in results} == {(target, "device", "passed")}
    assert len(results) == (3 if kind == "android" else 1)
    assert f"{target} (baseline, 2 threads, device)" in printed


def test_bench_measures_alone(attached):
    target, kind = attached
    flags = ["--threads=1,2", "--seconds=0.01", "--processes=1", "--json"]
    report = json.loads(run("bench", MODEL, "--device", kind, *flags))
    assert (report["target"], report["litert_version"]) == (target, None)
    assert report["device"].startswith(("Stand-in", "iPhone 15"))
    assert [(row["threads"], row["litert"]) for row in report["comparisons"]] == [
        (1, None),
        (2, None),
    ]
    assert all(figure > 0 for row in report["comparisons"] for figure in row["tftrim"].values())


def test_bench_times_each_signature(attached, tmp_path):
    (tmp_path / "chat.tflite").write_bytes(two_signatures())
    flags = ["--seconds=0.01", "--processes=1", "--json"]
    report = json.loads(run("bench", tmp_path / "chat.tflite", "--device", attached[1], *flags))
    assert [row["signature"] for row in report["comparisons"]] == ["prefill", "decode"]
