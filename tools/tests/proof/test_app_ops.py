"""Ops that TensorFlow lacks, checked by stated values or an equivalent model."""

import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from mutation.mutants import FaultyTftrim, read_mutants
from tftrim.check.execute import availability
from tftrim.layout import runtime_dir
from tftrim.targets import TARGETS, host_target

HALVING = "[{op: 'CUSTOM:Halve', inputs: [{shape: [1, 6]}], outputs: [{name: y, shape: [1, 6]}]}]"
PRODUCT = "[{op: MUL, inputs: [{shape: [1, 6]}, {values: 0.5, const: true}]}]"
MODELS = """
version: 1
app_ops: {function: AddMyOps, sources: [halve.c, halve.h]}
models:
  - {name: equivalent, path: net.tflite, equivalent: product.tflite}
  - {name: stated, path: net.tflite, inputs: {0: {values: 3}}, expect: {y: {file: y.npy}}}
"""


@pytest.fixture
def app(tmp_path, write_graph):
    source = Path(__file__).with_name("app_ops")
    folder = shutil.copytree(source, tmp_path / "app", copy_function=shutil.copyfile)
    write_graph(folder / "net.tflite", HALVING)
    write_graph(folder / "product.tflite", PRODUCT)
    np.save(folder / "y.npy", np.full(6, 1.5))
    (folder / "models.yaml").write_text(MODELS)
    return folder


@pytest.fixture(params=[host_target().name, "android-arm64", "ios-arm64", "windows-x86_64"])
def target(request):
    state = availability(TARGETS[request.param])
    if state.how == "not run":
        assert os.environ.get("CI") != "true", state.remedy
        pytest.skip(f"not run: {state.remedy}")
    return request.param


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_right_op_passes(tftrim, app, target):
    output = tftrim("check", app, "--target", target).output
    assert "5 passed, 0 failed" in output
    assert "against the equivalent model" in output
    assert "against the suite's values" in output


def test_a_wrong_op_fails_each_case(tftrim, app):
    edit(app / "halve.c", "/ 2;", "/ 2.01f;")
    assert "0 passed, 5 failed" in tftrim("check", app).output


@pytest.mark.parametrize("inside", [False, True], ids=["in the app", "in the library"])
def test_a_finished_build_runs_with_the_apps_ops(tftrim, app, tmp_path, target, inside):
    sources = ["--app-source", app / "halve.c"] * inside
    flags = ["--target", target, "--custom-op", "Halve", "--symbol-prefix", "my_", *sources]
    if inside:
        edit(app / "models.yaml", ", sources: [halve.c, halve.h]", "")
        if target.startswith("windows"):
            edit(app / "halve.c", '__attribute__((visibility("default")))', "__declspec(dllexport)")
    assert tftrim("build", app / "net.tflite", *flags, "--out", tmp_path / "dist").exit_code == 0
    outcome = tftrim("check", app / "models.yaml", "--build", tmp_path / "dist", "--target", target)
    assert "2 passed, 0 failed, 0 not run" in outcome.output


def test_without_a_suite_such_a_model_is_not_run(tftrim, app, tmp_path):
    tftrim(
        "build",
        app / "net.tflite",
        "--target=host",
        "--custom-op=Halve",
        "--out",
        tmp_path / "dist",
    )
    outcome = tftrim("check", "--build", tmp_path / "dist")
    assert outcome.exit_code == 1
    assert "gives `app_ops`" in outcome.output
    assert "0 passed, 0 failed, 1 not run" in outcome.output


def test_the_op_of_the_manual_passes_its_suite_and_a_wrong_one_fails(tmp_path):
    page = (runtime_dir().parent / "docs/add-an-op.md").read_text()
    [kernel], [suite] = (
        re.findall(f"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ("cpp", "yaml")
    )
    copy = FaultyTftrim(read_mutants()[0], tmp_path)
    (tmp_path / "halve.yaml").write_text(suite)
    for source, summary in (
        (kernel, "3 passed, 0 failed"),
        (kernel.replace("/ 2", "/ 3"), "0 passed, 3 failed"),
    ):
        (tmp_path / "runtime/kernels/halve.cc").write_text(source)
        assert summary in copy.run(["check", tmp_path / "halve.yaml"]).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("halve.yaml", "{out0: [[", "{result: [[", "unknown output 'result'"),
        ("halve.yaml", "expect: {0: [1, 2]}", "repeat: 1", "must give every output, and lacks 0"),
        ("halve.yaml", "{values: 3, shape", "{range: [1, 3], shape", "takes 'values' or 'file'"),
        (
            "halve.yaml",
            "    expect: {out0",
            "    error: x\n    expect: {out0",
            "cannot go with 'error'",
        ),
        ("halve.yaml", "0.5, const: true", "0.5", "Make it 'const'"),
        ("halve.yaml", "{op: MUL", "{op: MULL", "halve.yaml:17: unknown op 'MULL'"),
        ("halve.yaml", "{op: MUL,", "{op: LESS, outputs: [less],", "the same types"),
        ("halve.yaml", "AddMyOps", "'f();'", "not the name of a C function"),
        ("halve.yaml", "halve.h]", "absent.h]", "there is no file"),
        ("models.yaml", "product.tflite", "absent.tflite", "absent.tflite"),
    ],
)
def test_a_mistake_is_named(tftrim, app, file, old, new, message):
    edit(app / file, old, new)
    outcome = tftrim("check", app / file)
    assert outcome.exit_code == 2
    assert message in outcome.output
