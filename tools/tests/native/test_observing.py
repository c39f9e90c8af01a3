"""What a comparison in segments needs of a real build."""

import numpy as np
import pytest

from testing.models import two_signatures
from tftrim.build import build_runtime
from tftrim.check.arrays import to_array, to_raw
from tftrim.check.execute import cpus_of, run_jobs
from tftrim.check.jobs import Job, Step
from tftrim.targets import TARGETS

ROW = 3  # The tensor between the two nodes of `decode`.


@pytest.mark.parametrize("target", [TARGETS["linux-x86_64"], TARGETS["ios-arm64"]], ids=str)
def test_a_later_signatures_inner_tensors_can_be_read(runnable_target, tmp_path):
    model = tmp_path / "chat.tflite"
    model.write_bytes(two_signatures())
    build_runtime({"chat": model.read_bytes()}, [runnable_target], tmp_path / "out")
    inputs = (to_raw(np.zeros((1, 2), "f4"), "float32"), to_raw(np.array([2], "i4"), "int32"))
    job = Job(model, (Step(inputs, "decode", (ROW,)),))
    [result] = run_jobs(runnable_target, tmp_path / "out", [job], cpus_of(runnable_target)[0])
    assert result.error is None
    assert to_array(result.steps[0].observed[ROW]).tolist() == [[4, 5]]
