"""The real estimate. Its first run downloads Python and LiteRT for arm64."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.cli import main

ROWS = DEPTH = UNITS = 128
# An A76 starts two multiply-adds of four floats in a cycle.
FEWEST_CYCLES = ROWS * DEPTH * UNITS / 8


def estimate(folder, *options, core="a76"):
    inputs = [{"shape": [ROWS, DEPTH]}, {"shape": [UNITS, DEPTH], "const": True}]
    case = OpCase(name="dense", op="FULLY_CONNECTED", inputs=inputs)
    (folder / "dense.tflite").write_bytes(build_op_case(case, "dense", Path())[0])
    words = ["bench", str(folder), "--target=android-arm64", f"--core={core}", "--json", *options]
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    [row] = json.loads(result.stdout)["estimates"]
    return row


def test_a_product_costs_its_multiplies_and_little_more(tmp_path):
    row = estimate(tmp_path)
    for runtime in ("tftrim", "litert"):
        assert FEWEST_CYCLES < row[runtime]["estimated_cycles"] < 1.5 * FEWEST_CYCLES
        assert "fmla" in row[runtime]["dearest_loops"][0]["mix"]


@pytest.mark.parametrize("core", ["a72", "x3"])
def test_litert_starts_on_each_core_whatever_this_machine_has(tmp_path, core):
    assert "fmla" in estimate(tmp_path, core=core)["litert"]["dearest_loops"][0]["mix"]


def test_halves_need_fewer_cycles_than_floats_could(tmp_path):
    assert estimate(tmp_path, "--fp16")["tftrim"]["estimated_cycles"] < FEWEST_CYCLES
