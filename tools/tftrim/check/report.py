"""Shows results to people, and to CI as JUnit XML."""

import itertools
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import junitparser

from tftrim.check.results import Result

_MOST_NAMES = 8
_MOST_DISTANCES = 3
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def exit_status(results: Sequence[Result]) -> int:
    """0 only if nothing failed and something passed: cases that were not run prove nothing."""
    statuses = {result.status for result in results}
    return 0 if "passed" in statuses and "failed" not in statuses else 1


def print_report(results: Sequence[Result], verbose: bool = False) -> None:
    for line in itertools.chain(
        _files(results), _passes(results, verbose), _flags(results), _problems(results)
    ):
        click.echo(line)
    counts = Counter(result.status for result in results)
    click.echo(f"{counts['passed']} passed, {counts['failed']} failed, {counts['not run']} not run")


def write_junit(results: Sequence[Result], path: Path) -> None:
    suites: dict[str, junitparser.TestSuite] = {}
    for result in results:
        group = "/".join([result.target, *result.setting])
        classname = _for_xml(f"{group}.{result.suite or 'models'}")
        case = junitparser.TestCase(_for_xml(result.name), classname=classname)
        remarks = [*result.flags, *_from_litert(result, verbose=True)]
        case.system_out = _for_xml("\n".join([f"{result.how}; {_details(result)}", *remarks]))
        message = _for_xml(result.message)
        if result.status == "failed":
            failure = junitparser.Failure(message.partition("\n")[0])
            failure.text = message
            case.result = [failure]
        elif result.status == "not run":
            case.result = [junitparser.Skipped(f"not run: {message}")]
        suites.setdefault(group, junitparser.TestSuite(group)).add_testcase(case)
    document = junitparser.JUnitXml("conformance")
    for suite in suites.values():
        document.add_testsuite(suite)
    document.update_statistics()  # type: ignore[no-untyped-call]
    path.parent.mkdir(parents=True, exist_ok=True)
    document.write(str(path))


def _for_xml(text: str) -> str:
    """XML has no way to write some characters, even escaped."""
    return _NOT_IN_XML.sub("?", text)


def _details(result: Result) -> str:
    parts = list(result.notes)
    if result.reference and result.status == "passed":
        closeness = f"off by at most {result.error:.1e}" if result.error else "exact"
        parts.insert(0, f"{closeness}, against {result.reference}")
    elif result.reference:
        parts.insert(0, f"against {result.reference}")
    return "; ".join(parts)


def _from_litert(result: Result, verbose: bool) -> list[str]:
    """Unless `verbose`, only the farthest few outputs."""
    differing = sorted((d for d in result.from_litert if d.error), key=lambda d: -d.error)
    shown = differing if verbose else differing[:_MOST_DISTANCES]
    lines = [f"differs from LiteRT's default by {distance.describe()}" for distance in shown]
    if more := len(differing) - len(shown):
        lines.append(f"and by less in {more} more, which -v lists")
    return lines or ["equals LiteRT's default"] * bool(result.from_litert)


def _files(results: Sequence[Result]) -> Iterator[str]:
    return (f"ran     {file}" for file in dict.fromkeys(f for r in results for f in r.files))


def _passes(results: Sequence[Result], verbose: bool) -> Iterator[str]:
    label = click.style("passed ", fg="green")
    grouped: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        if result.status == "passed" and (verbose or result.is_model):
            yield f"{label} {result.name} on {result.where}: {_details(result)}"
            yield from (" " * 8 + line for line in _from_litert(result, verbose))
        elif result.status == "passed":
            grouped[result.suite, result.where].append(result)
    for (suite, where), passes in grouped.items():
        kinds = Counter(f"against {r.reference}" if r.reference else "refused" for r in passes)
        summary = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        yield f"{label} {suite} on {where}: {summary}"


def _flags(results: Sequence[Result]) -> Iterator[str]:
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for result in results:
        for flag in result.flags:
            names[flag][result.name] = None
    for flag, cases in names.items():
        yield f"{click.style('flagged', fg='yellow')} {_some(list(cases))}: {flag}"


def _problems(results: Sequence[Result]) -> Iterator[str]:
    alike: dict[tuple[str, str, str, str], list[str]] = defaultdict(list)
    for result in results:
        if result.status != "passed":
            alike[result.status, result.where, _details(result), result.message].append(result.name)
    for (status, where, details, message), names in alike.items():
        label = click.style("FAILED ", fg="red") if status == "failed" else status
        yield f"{label} {_some(names)} on {where}{details and ', '}{details}"
        yield textwrap.indent(message, " " * 8)


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more
