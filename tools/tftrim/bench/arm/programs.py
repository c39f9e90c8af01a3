"""Runs the system's programs that an estimate needs."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from tftrim.errors import TftrimError

_PACKAGES = {"qemu-aarch64": "qemu-user", "llvm-mc-19": "llvm-19", "llvm-mca-19": "llvm-19"}


class ProgramError(TftrimError):
    """A program ran and failed."""


def require_programs() -> None:
    if missing := {package for name, package in _PACKAGES.items() if not shutil.which(name)}:
        raise TftrimError(
            "Estimates for Arm need Debian 12's qemu and LLVM. "
            f"Run: sudo apt-get install {' '.join(sorted(missing))}"
        )


def run(
    name: str, *arguments: str | Path, text: str = "", environment: Mapping[str, str] | None = None
) -> str:
    """Gives `text` to a program, and returns what it printed."""
    program = shutil.which(name)
    if not program:
        raise TftrimError(f"Estimates for Arm need {name}. Install it, or put it on the PATH.")
    result = subprocess.run(
        [program, *arguments],
        input=text,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        said = " ".join(result.stderr.splitlines()[-3:])
        raise ProgramError(f"{name} ended with {result.returncode}: {said}")
    return result.stdout
