"""What became of one case on one target and processor."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "not run"]


@dataclass(frozen=True)
class Result:
    suite: str
    case: str
    target: str
    cpu: str | None
    how: Literal["native", "emulated", "not run"]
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

    @property
    def name(self) -> str:
        return f"{self.suite}/{self.case}" if self.suite else self.case

    @property
    def where(self) -> str:
        return f"{self.target} ({', '.join([*self.setting, self.how])})"

    @property
    def setting(self) -> list[str]:
        threads = f"{self.threads} threads" if self.threads > 1 else None
        return [part for part in (self.cpu, threads) if part]
