"""The op suite and the corpus, under each sanitizer."""

import os
import subprocess
from pathlib import Path

import pytest

from hardening import build, suites
from tftrim.check.execute import cpus_of
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.layout import runtime_dir
from tftrim.targets import host_target

CONFORMANCE = runtime_dir().parent / "conformance"
CPUS = cpus_of(host_target())


@pytest.fixture(scope="module", params=["ops", "models/corpus.yaml"])
def prepared(request, tmp_path_factory):
    if request.param != "ops" and not Path(os.environ.get("TFTRIM_CORPUS") or "-").is_dir():
        pytest.skip("TFTRIM_CORPUS names no folder.")
    return suites.prepared_cases(CONFORMANCE / request.param, tmp_path_factory.mktemp("in"), None)


@pytest.fixture(scope="module")
def address_runner(tmp_path_factory):
    return suites.build_runner(build.ADDRESS, tmp_path_factory.mktemp("address"))


@pytest.fixture(scope="module")
def thread_runner(tmp_path_factory):
    return suites.build_runner(build.THREAD, tmp_path_factory.mktemp("thread"))


@pytest.mark.parametrize("cpu", CPUS, ids=[cpu.name for cpu in CPUS])
def test_memory_and_arithmetic_are_clean(prepared, address_runner, cpu):
    outcome = suites.run_cases(address_runner, *prepared, cpu, threads=1)
    assert outcome.cases and not outcome.problems, "\n".join(outcome.problems)


def test_eight_interpreters_share_a_model(prepared, thread_runner):
    outcome = suites.run_cases(thread_runner, *prepared, CPUS[-1], threads=2)
    assert outcome.cases and not outcome.problems, "\n".join(outcome.problems)


@pytest.mark.parametrize("element", ["float32", "int8"])
@pytest.mark.parametrize(
    ("op", "other"),
    [("ADD", [64]), ("CONV_2D", [64, 1, 1, 64]), ("DEPTHWISE_CONV_2D", [1, 1, 1, 64])],
)
def test_two_threads_in_one_interpreter_are_seen(op, other, element, tmp_path):
    """The sizes leave no scalar tail, so only vector code can show the race."""
    inputs = [{"shape": [1, 8, 12, 64]}, {"shape": other, "const": True}]
    case = OpCase(name="race", op=op, inputs=[{"type": element, **each} for each in inputs])
    (tmp_path / "model").write_bytes(build_op_case(case, "", tmp_path)[0])
    command = [build.build_misuse(build.THREAD, tmp_path), tmp_path / "model", "race"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert "ThreadSanitizer: data race" in run.stderr
