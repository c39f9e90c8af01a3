"""Makes one report of many. A failure is never merged away."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from tftrim.report.data import Case, Library, Report, Step

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

_WEIGHT = {"not run": 0, "passed": 1, "failed": 2}


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def merge(parts: Sequence[Report]) -> Report:
    latencies = {(t.machine, t.threads, t.model): t for part in parts for t in part.latencies}
    return Report(
        cases=_cases([case for part in parts for case in part.cases]),
        sizes=_sizes([library for part in parts for library in part.sizes]),
        latencies=[latencies[key] for key in sorted(latencies)],
        steps=_steps([step for part in parts for step in part.steps]),
    )


def _cases(cases: Sequence[Case]) -> list[Case]:
    """What one machine could not run and another did, has run."""
    ran = {(case.name, case.target) for case in cases if case.status != "not run"}
    kept = (c for c in cases if c.status != "not run" or (c.name, c.target) not in ran)
    repeats = grouped(kept, _identity)
    return [
        max(repeats[key], key=lambda case: (_WEIGHT[case.status], case.tolerance_used))
        for key in sorted(repeats)
    ]


def _identity(case: Case) -> tuple[str | int, ...]:
    run = (case.how, case.host, case.cpu or "", case.threads) if case.status != "not run" else ()
    return (case.suite, case.case, case.target, *run)


def _steps(steps: Sequence[Step]) -> list[Step]:
    ran = {step.job for step in steps if step.status != "not run"}
    # A step with no name stands for a whole job that a machine could not start.
    kept = (step for step in steps if step.name or step.status != "not run" or step.job not in ran)
    return sorted(dict.fromkeys(kept), key=lambda step: (step.job, step.host))


def _sizes(libraries: Sequence[Library]) -> list[Library]:
    """Different libraries from folders of one name are told apart by a number."""
    kept = []
    for (app, _), alike in grouped(libraries, lambda item: (item.app, item.target)).items():
        distinct = {library.model_dump_json(): library for library in alike}
        for number, library in enumerate(distinct.values(), 1):
            name = app if number == 1 else f"{app} ({number})"
            kept.append(library.model_copy(update={"app": name}))
    return sorted(kept, key=lambda library: (library.app, library.target))
