"""`--fp16`, on emulated Arm processors."""

import re

import pytest
from click.testing import CliRunner

from tftrim.cli import main
from tftrim.targets import TARGETS

SUITE = """
version: 1
cases:
  - name: layers
    op: CONV_2D
    graphs:
      main:
        tensors: {x: {shape: [1, 9, 7, 3], range: [-LARGEST, LARGEST]}}
        nodes:
          - op: CONV_2D
            inputs: [x, {shape: [19, 3, 3, 3], const: true}, {shape: [19], const: true}]
            outputs: [wide]
          - op: DEPTHWISE_CONV_2D
            inputs: [wide, {shape: [1, 3, 3, 19], const: true}, {shape: [19], const: true}]
            outputs: [mixed]
          - op: FULLY_CONNECTED
            inputs: [mixed, {shape: [33, 19], const: true}, {shape: [33], const: true}]
            outputs: [y]
"""
pytestmark = pytest.mark.parametrize("target", [TARGETS["android-arm64"]], ids=str)


def check(folder, target, largest, *options):
    (folder / "suite.yaml").write_text(SUITE.replace("LARGEST", str(largest)))
    words = ["check", str(folder / "suite.yaml"), "--target", target.name, "-v", *options]
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_halves_are_used_where_the_processor_has_them(tmp_path, runnable_target):
    result = check(tmp_path, runnable_target, 1, "--fp16", "--all-cpus")
    assert result.exit_code == 0, result.output
    losses = re.findall(r"\(([\w-]+), emulated.*fp16 allowed, off by at most (\S+)", result.output)
    assert [cpu for cpu, _ in losses] == ["max", "cortex-a76"]
    assert all(1e-5 < float(loss) < 1e-2 for _, loss in losses)


def test_values_too_large_for_halves_fail_only_with_the_flag(tmp_path, runnable_target):
    assert check(tmp_path, runnable_target, 100_000).exit_code == 0
    result = check(tmp_path, runnable_target, 100_000, "--fp16")
    assert result.exit_code == 1
    assert "must not allow fp16" in result.output
