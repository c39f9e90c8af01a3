"""Runs the steps that are not finished yet, and makes environments for Python packages."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]


class StepError(Exception):
    """A step's command failed."""


class Steps:
    """Each step leaves a log in `folder`, and once it has finished, a digest of what it read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "steps").mkdir(parents=True, exist_ok=True)

    def stamp(self, name: str) -> Path:
        """A step that reads what another made lists this among its inputs."""
        return self.folder / "steps" / f"{name}.done"

    def run(
        self,
        name: str,
        *commands: Command,
        inputs: Sequence[Path],
        output: Path,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        digest = hashlib.sha256(repr(commands).encode())
        for file in inputs:
            digest.update(file.read_bytes())
        stamp = self.stamp(name)
        if output.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest():
            return
        stamp.unlink(missing_ok=True)
        log = stamp.with_suffix(".log")
        print(f"Step {name} (its log is {log})", file=sys.stderr, flush=True)
        environment = {**own_environment(), **(variables or {})}
        with log.open("wb") as written:
            for command in commands:
                if subprocess.call(command, stdout=written, stderr=written, env=environment):
                    last_lines = log.read_text("utf-8", "replace").splitlines()[-15:]
                    advice = f"Step {name} failed. The same command goes on from here."
                    raise StepError("\n".join([*last_lines, advice]))
        stamp.write_text(digest.hexdigest())

    def install(self, name: str, requirements: Path) -> Path:
        """Makes the environment `name` from a requirements file or a pyproject.toml."""
        home = self.folder / name
        python = home / "bin/python"
        wanted: Command = ["--requirement", requirements]
        if requirements.name == "pyproject.toml":
            wanted = [requirements.parent]
        self.run(
            f"install-{name}",
            [Path(sys.executable).resolve(), "-m", "venv", "--clear", home],
            [python, "-m", "pip", "install", "--no-compile", *wanted],
            inputs=[requirements],
            output=python,
        )
        return python


def own_environment() -> dict[str, str]:
    """This process's variables, less the one that would put its packages before another's."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
