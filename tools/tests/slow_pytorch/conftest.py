import subprocess
import sys

import pytest

from tftrim.layout import runtime_dir


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The folder in which the SmolLM2 example ran, and how that run ended."""
    folder = tmp_path_factory.mktemp("smollm2")
    script = runtime_dir().parent / "apps/smollm2/run.py"
    command = [sys.executable, script, "--out", folder, "--tokens=20", "--compare"]
    return folder, subprocess.run(command, capture_output=True, text=True)
