"""The faults, and a copy of tftrim that has one of them."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

import tftrim
from tftrim.errors import TftrimError
from tftrim.layout import runtime_dir


class Mutant(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    kind: str
    file: str
    right: str
    wrong: str
    models: tuple[str, ...] = ()
    quick: bool = False

    def mutated_source(self) -> str:
        source = (runtime_dir() / self.file).read_text("utf-8")
        if (count := source.count(self.right)) != 1:
            raise TftrimError(
                f"{self.file} holds the text of the mutant {self.name} {count} times, and not "
                "once. Bring mutants.yaml up to date."
            )
        return source.replace(self.right, self.wrong)


def read_mutants() -> list[Mutant]:
    kinds = yaml.safe_load(Path(__file__).with_name("mutants.yaml").read_bytes())
    return [
        Mutant(name=name, kind=kind, **fields)
        for kind, mutants in kinds.items()
        for name, fields in mutants.items()
    ]


class FaultyTftrim:
    """The tools as they are, beside a runtime with the fault."""

    def __init__(self, mutant: Mutant, folder: Path) -> None:
        self._tools = folder / "tools"
        for source, copy in (
            (Path(tftrim.__file__).parent, self._tools / "tftrim"),
            (runtime_dir(), folder / "runtime"),
        ):
            # Without the permissions, which in a sandbox forbid writing.
            shutil.copytree(source, copy, copy_function=shutil.copyfile)
        (folder / "runtime" / mutant.file).write_text(mutant.mutated_source(), "utf-8")

    def run(self, arguments: Sequence[str | Path]) -> "subprocess.CompletedProcess[str]":
        search_path = os.pathsep.join([str(self._tools), *filter(None, sys.path)])
        return subprocess.run(
            [sys.executable, "-m", "tftrim", *arguments],
            env={**os.environ, "PYTHONPATH": search_path},
            cwd=self._tools,
            capture_output=True,
            text=True,
        )
