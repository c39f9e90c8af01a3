"""The real command, on a tiny model. No time is asserted."""

import json

import pytest
from click.testing import CliRunner

from testing.models import scalar_model, two_signatures
from tftrim.bench.workloads import find_workloads
from tftrim.check.arrays import to_array
from tftrim.cli import main
from tftrim.compile import ObjectCache, app_units, compile_units
from tftrim.generate import generate
from tftrim.layout import runtime_dir
from tftrim.recipe import Recipe
from tftrim.report.reading import read_report
from tftrim.targets import TARGETS, host_target

needs_a_shared_library = pytest.mark.skipif(
    not host_target().shared_library, reason="not run: needs a shared library"
)


def bench(*arguments):
    flags = ["--seconds=0.01", "--processes=1", "--json"]
    return CliRunner().invoke(main, ["bench", *map(str, arguments), *flags], catch_exceptions=False)


@pytest.fixture
def models(tmp_path):
    (tmp_path / "tiny.tflite").write_bytes(scalar_model("ADD"))
    (tmp_path / "chat.tflite").write_bytes(two_signatures())
    return tmp_path


@needs_a_shared_library
def test_each_signature_is_timed_beside_litert_and_profiled(models):
    result = bench(models, "--profile")
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    names = ["chat:prefill", "chat:decode", "tiny"]
    assert [row["model"] for row in report["comparisons"]] == names
    assert [row["signature"] for row in report["comparisons"]] == ["prefill", "decode", None]
    for row in report["comparisons"]:
        assert row["tftrim"]["first_result_seconds"] and row["litert"]["first_result_seconds"]
    ops = {each["model"]: [node["op"] for node in each["by_node"]] for each in report["profiles"]}
    assert ops == dict(zip(names, [["RELU"], ["GATHER", "ADD"], ["ADD"]], strict=True))

    (models / "bench.json").write_text(result.stdout)
    assert {row.model for row in read_report([models / "bench.json"]).latencies} == set(names)


@needs_a_shared_library
def test_one_signature_can_be_chosen(models):
    report = json.loads(bench(models, "--signature=decode").stdout)
    assert [row["model"] for row in report["comparisons"]] == ["chat:decode"]
    [skipped] = report["skipped"]
    assert skipped["model"] == "tiny" and "no signatures" in skipped["reason"]


def test_an_unknown_signature_is_refused_with_the_keys(models):
    result = bench(models, "--signature=decode", "--signature=encode")
    assert result.exit_code == 2
    assert "No model has the signature 'encode'" in result.stderr
    assert "chat has 'prefill', 'decode'." in result.stderr


def test_each_signature_gets_the_inputs_of_its_first_step_in_a_suite(models):
    (models / "suite.yaml").write_text(
        """version: 1
models:
  - path: chat.tflite
    steps:
      - {signature: decode, inputs: {tokens: {values: [2]}}}
      - {inputs: {prompt: {values: [[1, 2], [3, 4]]}}}
      - {signature: decode, inputs: {tokens: {values: [1]}}}
"""
    )
    (prefill, decode), _ = find_workloads([models / "suite.yaml"])
    [prompt], (_, tokens) = prefill.call.inputs, decode.call.inputs
    assert (to_array(prompt.tensor).tolist(), prompt.is_resized) == ([[1, 2], [3, 4]], True)
    assert (tokens.name, to_array(tokens.tensor).tolist()) == ("tokens", [2])


@pytest.mark.parametrize("name", ["linux-arm64", "linux-x86_64"])
def test_the_profiler_compiles_for_every_linux_host(name, tmp_path):
    generate(Recipe(kernels=(), modules=(), support=()), tmp_path)
    units = app_units(TARGETS[name], [runtime_dir() / "profiler" / "profiler.cc"], tmp_path)
    [compiled] = compile_units(units, tmp_path, cache=ObjectCache())
    assert b"TftrimProfilerPeak" in compiled.path.read_bytes()
