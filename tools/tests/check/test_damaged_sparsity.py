"""Sparse tensors that no suite can describe, because their indices are wrong."""

import pytest

from tftrim.build import build_runtime
from tftrim.check.arrays import to_array
from tftrim.check.execute import run_jobs
from tftrim.check.jobs import Job
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.targets import host_target
from tftrim.tflite.model import read_model, write_model

DENSE = [[0.0, 0, 1, 2], [3, 4, 0, 0]]
BAD_INDEX, BAD_LEVELS = "sparse index", "sparse dimensions"


def rows(tensor):
    return tensor.sparsity.dimMetadata[0]


def blocks(tensor):
    return tensor.sparsity.dimMetadata[1]


def inside_block(tensor):
    return tensor.sparsity.dimMetadata[2]


def segments(tensor):
    return blocks(tensor).arraySegments


def indices(tensor):
    return blocks(tensor).arrayIndices


def layout(tensor):
    return tensor.sparsity


def itself(tensor):
    return tensor


# The part to change, its field, the new value, and the error.
DAMAGE = {
    "none": (indices, "values", [1, 0], None),
    "index_past_row": (indices, "values", [2, 0], BAD_INDEX),
    "indices_missing": (indices, "values", [1], BAD_INDEX),
    "segments_missing": (segments, "values", [0, 1], BAD_INDEX),
    "segments_backwards": (segments, "values", [0, 2, 1], BAD_INDEX),
    "segments_absent": (blocks, "arraySegments", None, BAD_INDEX),
    "values_missing": (itself, "buffer", 0, BAD_INDEX),
    "too_many_rows": (rows, "denseSize", 3, BAD_LEVELS),
    "empty_block": (inside_block, "denseSize", 0, BAD_LEVELS),
    "block_does_not_divide": (inside_block, "denseSize", 3, BAD_LEVELS),
    "axis_twice": (layout, "traversalOrder", [0, 0, 2], BAD_LEVELS),
    "axis_unknown": (layout, "traversalOrder", [0, 1, 40], BAD_LEVELS),
    "blocked_axis_unknown": (layout, "blockMap", [2], BAD_LEVELS),
    "block_unmapped": (layout, "blockMap", None, BAD_LEVELS),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sparsity")
    tensor = {"values": DENSE, "sparse": {"block": [1, 2]}}
    sound, steps = build_op_case(OpCase(name="sound", op="DENSIFY", inputs=[tensor]), "", folder)
    jobs = []
    for name, (part, field, value, _) in DAMAGE.items():
        model = read_model(sound, name)
        setattr(part(model.subgraphs[0].tensors[0]), field, value)
        path = folder / f"{name}.tflite"
        path.write_bytes(write_model(model))
        jobs.append(Job(path, tuple(steps)))
    build_runtime({"sound": sound}, [host_target()], folder / "out")
    return dict(zip(DAMAGE, run_jobs(host_target(), folder / "out", jobs), strict=True))


def test_sound_tensor_is_expanded(results):
    assert to_array(results["none"].steps[0].outputs[0]).tolist() == DENSE


@pytest.mark.parametrize("name", [name for name, row in DAMAGE.items() if row[-1]])
def test_damage_is_refused(name, results):
    assert DAMAGE[name][-1] in results[name].error
