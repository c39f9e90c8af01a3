"""Models of many kinds, as litert-torch and ai-edge-quantizer write them today, pass `check`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

USUAL = "float,int8,int4"
MODULES = """
    activations assignment attention booleans casts convolutions_1d convolutions_3d cumulative
    einsum grid_sample indexing integers interpolate mathematics norms pooling pooling_3d
    pooling_indices rearranging recurrent scatter scatter_reduce spectrum top_k
"""
ARCHITECTURES = "clip convnext deberta detr mamba mobilevit modernbert swin"
EXPORTS = {
    "pretrained.dinov2": f"{USUAL},int4_blocks,int8_weights,int4_weights,int8_static,int16_static",
    "pretrained.distilgpt2": f"{USUAL},int4_blocks",
    "pretrained.t5": USUAL,
    "pretrained.wav2vec2": f"{USUAL},int4_blocks",
    "pretrained.whisper": f"{USUAL},int4_blocks",
    "modules.convolutions": f"{USUAL},int8_weights,int8_static,int16_static",
    **{f"architectures.{name}": USUAL for name in ARCHITECTURES.split()},
    **{f"modules.{name}": "float" for name in MODULES.split()},
}


@pytest.fixture(scope="module")
def exported(example, tmp_path_factory):
    """The folder of models, and what the exporter said. It uses the example's environment."""
    folder = tmp_path_factory.mktemp("exports")
    script = Path(__file__).parent / "exporter/export.py"
    wanted = [f"{model}:{precisions}" for model, precisions in EXPORTS.items()]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [example[0] / "exporter/bin/python", "-B", script, folder, *wanted]
    return folder, subprocess.run(command, env=environment, capture_output=True, text=True).stderr


def test_every_export_passes(exported):
    folder, log = exported
    assert "was not exported" not in log, log[-4000:]
    count = sum(len(precisions.split(",")) for precisions in EXPORTS.values())
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", "tftrim", "check", folder]
    checked = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert f"{count} passed, 0 failed, 0 not run" in checked.stdout, checked.stdout
