"""Gives apps that ask for Java, and the Java tests, a JDK on a machine that has none."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

APT_PACKAGE = "default-jdk-headless"
_BAZELS_OWN = "--server_javabase="


def offer_jdk(bazel_command: list[str]) -> bool:
    """Says whether there is a JDK, after falling back on the one that came with Bazel."""
    home = os.environ.get("JAVA_HOME")
    if shutil.which("javac") or (home and shutil.which("javac", path=Path(home) / "bin")):
        return True
    for argument in bazel_command:
        folder = Path(argument[len(_BAZELS_OWN) :]) / "bin"
        if argument.startswith(_BAZELS_OWN) and (folder / "javac").exists():
            os.environ["PATH"] = os.environ.get("PATH", os.defpath) + os.pathsep + str(folder)
            return True
    return False
