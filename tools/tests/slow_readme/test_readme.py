"""Runs every command of the README in a fresh clone of the last commit."""

import os
import shutil
import subprocess
import sys

import pytest

from testing import pages
from testing.workspace import REPOSITORY

# Under Bazel, the files are links into the checkout.
CHECKOUT = (REPOSITORY / "README.md").resolve().parent

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The README's commands need Linux.")


@pytest.fixture
def clone(tmp_path):
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, tmp_path / "tftrim"], check=True)
    return tmp_path / "tftrim"


def blocks_of(clone, *, with_bazel):
    """The `sh` blocks that do, or do not, call Bazel."""
    blocks = [b for b in pages.read_blocks(clone / "README.md") if b.language == "sh"]
    chosen = [b for b in blocks if bool(pages.commands_of([b], "./bazelw")) == with_bazel]
    assert chosen
    return chosen


def test_the_commands_for_your_own_model(clone, tmp_path):
    first = [*pages.TFTRIM, "build", CHECKOUT / "examples/consumer/models", "--target", "host"]
    tools = {**os.environ, "PYTHONPATH": str(REPOSITORY / "tools")}
    subprocess.run([*first, "--out", tmp_path / "converted"], env=tools, check=True)
    shutil.copy(tmp_path / "converted/models/fahrenheit.tflite", clone / "model.tflite")

    venv = tmp_path / "venv"
    subprocess.run([os.path.realpath(sys.executable), "-m", "venv", venv], check=True)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PATH"] = f"{venv / 'bin'}{os.pathsep}{environment['PATH']}"
    pages.follow(blocks_of(clone, with_bazel=False), clone, {}, environment)


def test_the_bazel_commands(clone):
    try:
        pages.follow(blocks_of(clone, with_bazel=True), clone, {})
    finally:
        subprocess.run(["./bazelw", "clean", "--expunge"], cwd=clone)
