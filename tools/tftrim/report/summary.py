"""Boils a report's cases down to what a page can show."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tftrim.report.data import Case, Report
from tftrim.report.merging import grouped

_MOST_FAILURES = 100


@dataclass(frozen=True)
class Failure:
    name: str
    runs: Sequence[Case]

    @property
    def node(self) -> str | None:
        return next(filter(None, (run.diverging_node for run in self.runs)), None)

    @property
    def targets(self) -> list[str]:
        return sorted({run.target for run in self.runs})

    @property
    def by_message(self) -> dict[str, list[Case]]:
        return grouped(self.runs, lambda run: run.message)


class Cell:
    """Every run of a model, or of an op's cases, on one target."""

    def __init__(self, runs: Sequence[Case]) -> None:
        # By name, so that a case counts once, however many processors ran it.
        failed = {run.name for run in runs if run.status == "failed"}
        names = {run.name: "failed" if run.name in failed else run.status for run in runs}
        self.counts = Counter(names.values())
        self.failed = failed
        self.hows = sorted({run.how for run in runs} - {"not run"})
        self.error = max(run.error for run in runs)
        self.runs = runs

    @property
    def status(self) -> str:
        """A pass only if every case ran."""
        return "failed" if self.failed else "not run" if self.counts["not run"] else "passed"

    @property
    def settings(self) -> list[str]:
        return list(dict.fromkeys(f"{run.where}: {run.status}" for run in self.runs))


@dataclass(frozen=True)
class Row:
    name: str
    cells: dict[str, Cell]

    @property
    def has_failed(self) -> bool:
        return any(cell.failed for cell in self.cells.values())


class Grid:
    def __init__(self, cases: Sequence[Case], row_of: Callable[[Case], str]) -> None:
        self.targets = sorted({case.target for case in cases})
        self.total = _row("All", cases)
        rows = [_row(name, runs) for name, runs in grouped(cases, row_of).items()]
        self.rows = sorted(rows, key=lambda row: (not row.has_failed, row.name))
        closest = (max(runs, key=_used) for runs in grouped(cases, row_of).values())
        self.closest = sorted(filter(_used, closest), key=_used, reverse=True)
        """Each row's run that is nearest to its tolerance, or furthest beyond it."""


def _row(name: str, runs: Iterable[Case]) -> Row:
    by_target = grouped(runs, lambda run: run.target)
    return Row(name, {target: Cell(own) for target, own in by_target.items()})


def _used(case: Case) -> float:
    return case.tolerance_used


@dataclass(frozen=True)
class Gap:
    """Cases that share a reason to have proved nothing, or little."""

    reason: str
    names: list[str]
    targets: list[str]


def _gaps(reasons: Iterable[tuple[str, Case]]) -> list[Gap]:
    return [
        Gap(reason, sorted({c.name for _, c in pairs}), sorted({c.target for _, c in pairs}))
        for reason, pairs in grouped(reasons, lambda pair: pair[0]).items()
    ]


def not_run(report: Report) -> list[Gap]:
    return _gaps((case.message, case) for case in report.cases if case.status == "not run")


class Summary:
    def __init__(self, report: Report) -> None:
        cases = report.cases
        self.models = Grid([case for case in cases if case.is_model], lambda case: case.name)
        self.ops = Grid([case for case in cases if not case.is_model], lambda case: case.suite)
        self.not_run = not_run(report)
        self.flagged = _gaps((flag, case) for case in cases for flag in case.flags)
        failures = _varied([case for case in cases if case.status == "failed"])
        self.failures = failures[:_MOST_FAILURES]
        self.more_failures = len(failures) - len(self.failures)
        self.failed_steps = [step for step in report.steps if step.status == "failed"]
        self.steps_not_run = [step for step in report.steps if step.status == "not run"]
        self._numbers = {failure.name: n for n, failure in enumerate(self.failures, 1)}

    def anchor(self, cell: Cell) -> str:
        """Where the page explains a failed cell."""
        numbers = [self._numbers[name] for name in cell.failed if name in self._numbers]
        return f"failure-{min(numbers)}" if numbers else "failures"


def _varied(failed: Sequence[Case]) -> list[Failure]:
    """The suites take turns, so that one broken op does not crowd out the others."""
    failures = [Failure(name, runs) for name, runs in grouped(failed, lambda c: c.name).items()]
    failures.sort(key=lambda failure: failure.node is None)
    suites = grouped(failures, lambda failure: failure.runs[0].suite).values()
    turns = [(turn, failure) for suite in suites for turn, failure in enumerate(suite)]
    return [failure for _, failure in sorted(turns, key=lambda item: item[0])]
