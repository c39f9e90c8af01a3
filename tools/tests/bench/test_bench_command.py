"""The real command, on a tiny model. No time is asserted."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from tftrim.bench.timed import litert
from tftrim.cli import main
from tftrim.compile import ObjectCache, app_units, compile_units
from tftrim.generate import generate
from tftrim.layout import runtime_dir
from tftrim.recipe import Recipe
from tftrim.targets import TARGETS, host_target
from tftrim.tflite.model import write_model
from tftrim.tflite.schema import schema


def one_add():
    fb = schema()
    graph = fb.SubGraphT(
        tensors=[fb.TensorT(shape=[4], buffer=buffer) for buffer in (0, 1, 0)],
        inputs=[0],
        outputs=[2],
        operators=[fb.OperatorT(inputs=[0, 1], outputs=[2])],
    )
    buffers = [fb.BufferT(), fb.BufferT(data=np.ones(4, np.float32).view(np.uint8))]
    codes = [fb.OperatorCodeT(builtinCode=fb.BuiltinOperator.ADD)]
    return write_model(
        fb.ModelT(version=3, operatorCodes=codes, subgraphs=[graph], buffers=buffers)
    )


@pytest.mark.skipif(not host_target().shared_library, reason="not run: needs a shared library")
def test_a_model_is_timed_and_profiled_and_compared_if_litert_is_installed(tmp_path):
    model = tmp_path / "tiny.tflite"
    model.write_bytes(one_add())
    flags = ["--seconds=0.01", "--processes=1", "--profile", "--json"]
    result = CliRunner().invoke(main, ["bench", str(model), *flags])
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    [comparison], [profile] = report["comparisons"], report["profiles"]
    assert comparison["model"] == profile["model"] == "tiny"
    assert comparison["tftrim"]["first_result_seconds"] is not None
    assert [node["op"] for node in profile["by_node"]] == ["ADD"]
    has_litert = litert.installed_version() is not None
    assert (comparison["litert"] is not None) == has_litert
    assert any("not installed" in remark for remark in report["remarks"]) != has_litert


@pytest.mark.parametrize("name", ["linux-arm64", "linux-x86_64"])
def test_the_profiler_compiles_for_every_linux_host(name, tmp_path):
    generate(Recipe(kernels=(), modules=(), support=()), tmp_path)
    units = app_units(TARGETS[name], [runtime_dir() / "profiler" / "profiler.cc"], tmp_path)
    [compiled] = compile_units(units, tmp_path, cache=ObjectCache())
    assert b"TftrimProfilerPeak" in compiled.path.read_bytes()
