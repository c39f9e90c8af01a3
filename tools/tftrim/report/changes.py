"""What differs between two reports."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from tftrim.report.data import Change, ChangeKind, Library, Report
from tftrim.report.merging import grouped

# Timings on shared machines differ by this much from night to night.
_LATENCY_NOISE = 0.1
_MOST_PARTS = 4

_Place = tuple[str, str]
"""What ran, and where."""


def changes_between(earlier: Report, now: Report) -> list[Change]:
    changes = [*_outcomes(earlier, now), *_sizes(earlier, now), *_latencies(earlier, now)]
    return sorted(changes, key=lambda change: get_args(ChangeKind).index(change.kind))


def _has_failed(report: Report) -> dict[_Place, bool]:
    """For all that ran. Processors are left out: a pool of machines has several kinds."""
    outcomes = [((c.name, f"{c.target} ({c.how})"), c.status) for c in report.cases]
    outcomes += [((step.title, step.host), step.status) for step in report.steps]
    failed = {place for place, status in outcomes if status == "failed"}
    return {place: place in failed for place, status in outcomes if status != "not run"}


def _kind(failed_before: bool | None, fails_now: bool | None) -> ChangeKind:
    if fails_now is None:
        return "no longer run"
    if fails_now:
        return "newly failing"
    return "fixed" if failed_before else "newly run"


def _outcomes(earlier: Report, now: Report) -> Iterator[Change]:
    before, after = _has_failed(earlier), _has_failed(now)
    changed = sorted(place for place in before | after if before.get(place) != after.get(place))
    groups = grouped(changed, lambda place: (_kind(before.get(place), after.get(place)), place[0]))
    for (kind, subject), places in groups.items():
        yield Change(kind, subject, ", ".join(where for _, where in places))


def _sizes(earlier: Report, now: Report) -> Iterator[Change]:
    before = {(library.app, library.target): library for library in earlier.sizes}
    for library in now.sizes:
        old = before.get((library.app, library.target))
        if old and old.size != library.size:
            detail = f"{old.size:,} to {library.size:,} bytes ({library.size - old.size:+,})"
            yield Change("size", f"{library.app} on {library.target}", detail + _why(old, library))


def _why(old: Library, new: Library) -> str:
    growth = Counter({part.title: part.size for part in new.parts})
    growth.subtract({part.title: part.size for part in old.parts})
    largest = sorted(growth.items(), key=lambda item: -abs(item[1]))[:_MOST_PARTS]
    return "".join(f"; {title} {size:+,}" for title, size in largest if size)


def _latencies(earlier: Report, now: Report) -> Iterator[Change]:
    before = {(item.model, item.threads, item.machine): item.seconds for item in earlier.latencies}
    for item in now.latencies:
        old = before.get((item.model, item.threads, item.machine))
        if old and abs(growth := item.seconds / old - 1) > _LATENCY_NOISE:
            threads = f", {item.threads} threads" if item.threads > 1 else ""
            detail = f"{old * 1e3:,.3f} to {item.seconds * 1e3:,.3f} ms ({growth:+.0%})"
            yield Change("latency", f"{item.model}{threads}", f"{detail} on {item.machine}")
