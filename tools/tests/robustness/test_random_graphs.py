"""Fusion and memory planning, on graphs that nobody wrote."""

from click.testing import CliRunner
from random_graphs import random_cases, suite_text

from tftrim.cli import main

GRAPHS = 300


def test_random_graphs_match_tensorflow(tmp_path):
    (tmp_path / "random.yaml").write_text(suite_text(random_cases(range(GRAPHS))))
    outcome = CliRunner().invoke(main, ["check", str(tmp_path / "random.yaml")])
    assert outcome.exit_code == 0, outcome.output
    assert f"{2 * GRAPHS} passed" in outcome.output
