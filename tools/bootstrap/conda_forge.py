"""Installs pinned programs from conda-forge into a cache folder.

As a program, it takes package specs and prints the folder that holds them.
"""

from __future__ import annotations

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bootstrap import SetupError

_CHANNEL = "conda-forge"
_CLIENTS = ("micromamba", "mamba", "conda")
_COMPLETE = ".complete"
_HERE = Path(__file__).absolute().parent


def cache_dir() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches).absolute() / "tftrim"


def prefix_of(specs: Sequence[str]) -> Path:
    return cache_dir() / "-".join(specs).replace("=", "-")


def is_installed(specs: Sequence[str]) -> bool:
    return (prefix_of(specs) / _COMPLETE).exists()


def install(specs: Sequence[str]) -> Path:
    """The environment that holds `specs`, made on first use."""
    prefix = prefix_of(specs)
    if is_installed(specs):
        return prefix
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_name(prefix.name + ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_installed(specs):
            print(f"Installing {' '.join(specs)} from {_CHANNEL} into {prefix}", file=sys.stderr)
            _create(prefix, specs)
            (prefix / _COMPLETE).touch()
    return prefix


def _create(prefix: Path, specs: Sequence[str]) -> None:
    failures = []
    for client in [*filter(shutil.which, _CLIENTS), None]:
        shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted attempt left.
        try:
            if client:
                options = ["--yes", "--quiet", "--override-channels", "--channel", _CHANNEL]
                _run([client, "create", *options, "--prefix", str(prefix), *specs])
            else:
                _create_with_rattler(prefix, specs)
            return
        except SetupError as failure:
            failures.append(f"  {client or 'pip and py-rattler'}: {failure}")
    raise SetupError("\n".join([f"Cannot install {' '.join(specs)} from {_CHANNEL}.", *failures]))


def _create_with_rattler(prefix: Path, specs: Sequence[str]) -> None:
    """For machines with no conda client: rattler is the conda project's own library, on PyPI."""
    with tempfile.TemporaryDirectory() as packages:
        pip = [sys.executable, "-m", "pip", "install", "--no-user", "--require-hashes"]
        _run([*pip, "--target", packages, "--requirement", str(_HERE / "requirements.txt")])
        script = str(_HERE / "rattler_install.py")
        _run([sys.executable, script, _CHANNEL, str(prefix), *specs], PYTHONPATH=packages)


def _run(command: Sequence[str], **variables: str) -> None:
    done = subprocess.run(
        command,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        last_lines = done.stdout.strip().splitlines()[-5:]
        raise SetupError("\n    ".join(last_lines) or f"exit status {done.returncode}")


if __name__ == "__main__":
    try:
        print(install(sys.argv[1:]))
    except (SetupError, OSError) as error:
        sys.exit(str(error))
