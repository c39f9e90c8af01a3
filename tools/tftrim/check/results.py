"""What became of one case on one target and processor, and the file that holds such results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tftrim.check.from_litert import Distance
from tftrim.targets import host_target

Status = Literal["passed", "failed", "not run"]
DIVERGING_NODE = "First node that diverges: "


@dataclass(frozen=True)
class Result:
    suite: str
    case: str
    target: str
    cpu: str | None
    how: Literal["native", "device", "emulated", "not run"]
    status: Status
    reference: str | None = None
    message: str = ""
    """Why it failed, or did not run."""
    error: float = 0
    """The largest float difference, as a share of its tensor's largest magnitude."""
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    is_model: bool = False
    threads: int = 1
    tolerance_used: float = 0
    """The largest share that a float's difference takes of what it is allowed."""
    from_litert: tuple[Distance, ...] = ()
    """For a whole model, how far each output is from LiteRT's default. It decides nothing."""
    files: tuple[str, ...] = ()
    """For a finished build, the libraries in it that ran the case."""

    @property
    def name(self) -> str:
        return f"{self.suite}/{self.case}" if self.suite else self.case

    @property
    def diverging_node(self) -> str | None:
        return self.message.partition(f"\n{DIVERGING_NODE}")[2].partition("\n")[0] or None

    @property
    def where(self) -> str:
        return f"{self.target} ({', '.join([*self.setting, self.how])})"

    @property
    def setting(self) -> list[str]:
        threads = f"{self.threads} threads" if self.threads > 1 else None
        return [part for part in (self.cpu, threads) if part]


class ResultsFile(BaseModel):
    # JSON has no number for the infinite error of a NaN.
    model_config = ConfigDict(ser_json_inf_nan="strings")

    format: Literal["tftrim-results"] = "tftrim-results"
    version: Literal[1] = 1
    host: str
    results: tuple[Result, ...]


def write_results(results: Sequence[Result], path: Path) -> None:
    stored = ResultsFile(host=host_target().name, results=tuple(results))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(stored.model_dump_json().encode() + b"\n")
