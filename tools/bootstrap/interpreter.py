"""Makes sure that the build finds a Python that TensorFlow supports."""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys

from bootstrap import conda_forge

_SUPPORTED = ((3, 10), (3, 11), (3, 12), (3, 13))
_FALLBACK = ["python=3.12", "pip"]
_HAS_PIP = "import importlib.util as u; assert u.find_spec('pip') or u.find_spec('ensurepip')"


def python_settings() -> dict[str, str]:
    """Environment variables for Bazel: none, unless an interpreter had to be installed."""
    if os.environ.get("TFTRIM_PYTHON") or _machine_has_one():
        return {}
    return {"TFTRIM_PYTHON": str(conda_forge.install(_FALLBACK) / "bin/python3")}


def _machine_has_one() -> bool:
    has_pip = importlib.util.find_spec("pip") or importlib.util.find_spec("ensurepip")
    if sys.version_info[:2] in _SUPPORTED and has_pip:
        return True
    programs = filter(shutil.which, (f"python{major}.{minor}" for major, minor in _SUPPORTED))
    return any(
        subprocess.run([program, "-c", _HAS_PIP], capture_output=True).returncode == 0
        for program in programs
    )
