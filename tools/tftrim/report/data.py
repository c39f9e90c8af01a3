"""What a report holds. This is also its JSON, so a field may be added, but never changed."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tftrim.check.results import Result, Status
from tftrim.sizes.report import SizeReport

ChangeKind = Literal["newly failing", "no longer run", "fixed", "newly run", "size", "latency"]


@dataclass(frozen=True)
class Case(Result):
    host: str = ""
    """The machine that ran the check."""


class Library(SizeReport):
    app: str


@dataclass(frozen=True)
class Latency:
    model: str
    threads: int
    machine: str
    seconds: float
    litert_seconds: float | None


@dataclass(frozen=True)
class Step:
    """One command of a job."""

    job: str
    name: str
    host: str
    status: Status
    message: str = ""
    seconds: float = 0

    @property
    def title(self) -> str:
        return f"{self.job}: {self.name}" if self.name else self.job


class JobFile(BaseModel):
    format: Literal["tftrim-job"] = "tftrim-job"
    version: Literal[1] = 1
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    subject: str
    detail: str


class Report(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")

    format: Literal["tftrim-report"] = "tftrim-report"
    version: Literal[1] = 1
    title: str = "tftrim report"
    cases: list[Case] = []
    sizes: list[Library] = []
    latencies: list[Latency] = []
    steps: list[Step] = []
    changes: list[Change] | None = None
    """None if there was no earlier report."""

    @property
    def status(self) -> Status:
        statuses = {case.status for case in self.cases} | {step.status for step in self.steps}
        if "failed" in statuses:
            return "failed"
        return "passed" if "passed" in statuses else "not run"

    @property
    def headline(self) -> str:
        counted = {
            "Cases": Counter(case.status for case in self.cases),
            "Steps": Counter(step.status for step in self.steps),
        }
        sentences = [
            f"{what}: {n['passed']:,} passed, {n['failed']:,} failed, {n['not run']:,} not run."
            for what, n in counted.items()
            if n
        ]
        return " ".join(sentences) or "Nothing was checked."
