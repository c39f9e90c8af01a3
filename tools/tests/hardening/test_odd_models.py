"""Models that are valid, though no converter of today writes them so."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tftrim.build import build_runtime
from tftrim.check.arrays import to_array
from tftrim.check.execute import run_jobs
from tftrim.check.jobs import Job
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.targets import host_target
from tftrim.tflite.model import read_model, write_model

X, WEIGHTS, PRODUCT = [[1.0, 2.0]], [[1.0, 10.0], [100.0, 1000.0]], [[21.0, 2100.0]]
CASE = OpCase(
    name="dense", op="FULLY_CONNECTED", inputs=[{"values": X}, {"values": WEIGHTS, "const": True}]
)
PLAIN, STEPS = build_op_case(CASE, "", Path())


def edited(edit):
    model = read_model(PLAIN, "plain")
    edit(model, model.subgraphs[0])
    return write_model(model)


def with_weights_after(gap):
    model = read_model(PLAIN, "plain")
    buffer = model.buffers[model.subgraphs[0].tensors[1].buffer]
    weights, buffer.data = bytes(buffer.data), None
    buffer.offset = buffer.size = len(weights)
    buffer.offset = len(write_model(model)) + gap
    return write_model(model) + bytes(gap) + weights


def with_metadata_zip():
    file = io.BytesIO(PLAIN)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(zipfile.ZipInfo("labels.txt"), "cat\ndog\n")
    return file.getvalue()


def with_outputs(*indices):
    return edited(lambda _, graph: setattr(graph, "outputs", list(indices)))


def with_inputs_of_node(*indices):
    return edited(lambda _, graph: setattr(graph.operators[0], "inputs", list(indices)))


def without_code_field(name):
    return edited(lambda model, _: setattr(model.operatorCodes[0], name, 0))


MODELS = {
    "old_op_code_only": (without_code_field("builtinCode"), [PRODUCT]),
    "new_op_code_only": (without_code_field("deprecatedBuiltinCode"), [PRODUCT]),
    **{f"weights_after_{gap}": (with_weights_after(gap), [PRODUCT]) for gap in range(4)},
    "metadata_zip": (with_metadata_zip(), [PRODUCT]),
    "bias_left_out": (with_inputs_of_node(0, 1), [PRODUCT]),
    "bias_marked_absent": (with_inputs_of_node(0, 1, -1), [PRODUCT]),
    "input_as_output": (with_outputs(0, 2), [X, PRODUCT]),
    "constant_as_output": (with_outputs(2, 1), [PRODUCT, WEIGHTS]),
    "one_output_twice": (with_outputs(2, 2), [PRODUCT, PRODUCT]),
}


def assert_gives(result, expected):
    assert result.error is None
    for step in result.steps:
        for output, values in zip(step.outputs, expected, strict=True):
            np.testing.assert_array_equal(to_array(output), values)


@pytest.mark.parametrize("name", MODELS)
def test_it_runs_under_the_sanitizers(name, run_models):
    content, expected = MODELS[name]
    assert_gives(*run_models([(content, STEPS)]), expected)


@pytest.mark.parametrize("name", MODELS)
def test_it_gets_a_runtime_of_its_own(name, tmp_path):
    content, expected = MODELS[name]
    build_runtime({name: content}, [host_target()], tmp_path)
    job = Job(tmp_path / "models" / f"{name}.tflite", tuple(STEPS))
    assert_gives(*run_jobs(host_target(), tmp_path, [job]), expected)
