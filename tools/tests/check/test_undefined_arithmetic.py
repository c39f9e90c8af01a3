"""Elementwise results that no suite can judge, because TensorFlow Lite overflows or fails there."""

import pytest

from tftrim.build import build_runtime
from tftrim.check.arrays import to_array
from tftrim.check.execute import run_jobs
from tftrim.check.jobs import Job
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.targets import host_target

LOWEST = -(2**31)
NAN, INF = float("nan"), float("inf")


def steps_of(scale, *values):
    return {"type": "int8", "values": list(values), "quant": {"scale": scale, "zero_point": 0}}


def plain(element, *values):
    return {"type": element, "values": list(values), "quant": "none"}


BY_MINUS_ONE = [plain("int32", LOWEST, 7), plain("int32", -1)]
CASES = {
    "quotient_wraps": ({"op": "DIV", "inputs": BY_MINUS_ONE}, [LOWEST, -7]),
    "floor_quotient_wraps": ({"op": "FLOOR_DIV", "inputs": BY_MINUS_ONE}, [LOWEST, -7]),
    "remainder_is_zero": ({"op": "FLOOR_MOD", "inputs": BY_MINUS_ONE}, [0, 0]),
    "floats_divide_by_zero": (
        {"op": "FLOOR_DIV", "inputs": [plain("float32", 1, -1), plain("float32", 0)]},
        [INF, -INF],
    ),
    "tiny_quotients_vanish": (
        {
            "op": "DIV",
            "inputs": [steps_of(0.03, 0, 1, -1, 120), steps_of(0.03, 120)],
            "outputs": [{"quant": {"scale": 0.1, "zero_point": 0}}],
        },
        [0, 0, 0, 10],
    ),
    "large_scales_compare": (
        {"op": "LESS", "inputs": [steps_of(2, 2, 3, 4), steps_of(3, 2)]},
        [True, False, False],
    ),
    "unquantized_bytes_compare": (
        {"op": "LESS", "inputs": [plain("uint8", 0, 200, 255), plain("uint8", 200)]},
        [True, False, False],
    ),
    "casts_saturate": (
        {
            "op": "CAST",
            "inputs": [plain("float32", -3, 7.9, 300, INF, -INF, NAN)],
            "outputs": [{"type": "uint8", "quant": "none"}],
        },
        [0, 7, 255, 255, 0, 255],
    ),
    "quantizing_saturates": (
        {"op": "QUANTIZE", "inputs": [plain("float32", 1e30, -1e30, INF, -INF, NAN)]},
        [127, -128, 127, -128, -128],
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undefined")
    models, jobs = {}, []
    for name, (case, _) in CASES.items():
        models[name], steps = build_op_case(OpCase(name=name, **case), name, folder)
        path = folder / f"{name}.tflite"
        path.write_bytes(models[name])
        jobs.append(Job(path, tuple(steps)))
    build_runtime(models, [host_target()], folder / "out")
    return dict(zip(CASES, run_jobs(host_target(), folder / "out", jobs), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_result_is_defined(name, results):
    assert results[name].error is None
    assert to_array(results[name].steps[0].outputs[0]).tolist() == CASES[name][1]
