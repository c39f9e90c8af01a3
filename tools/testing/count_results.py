"""Prints `N passed, N failed` for a run of `bazel test`. Argument: its --build_event_json_file.

It runs outside Bazel, so it uses the standard library alone.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname
from xml.etree import ElementTree


def _case_outcomes(report: Path) -> Iterator[str]:
    for case in ElementTree.parse(report).iter("testcase"):
        children = {child.tag for child in case}
        if children & {"failure", "error"}:
            yield "failed"
        else:
            yield "skipped" if "skipped" in children else "passed"


def _test_outcomes(result: dict[str, Any]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for output in result.get("testActionOutput", ()):
        if output["name"] == "test.xml":
            outcomes.update(_case_outcomes(Path(url2pathname(urlparse(output["uri"]).path))))
    if result.get("status") != "PASSED" and not outcomes["failed"]:
        outcomes["failed"] = 1  # It crashed or timed out with no failed case on record.
    return outcomes


def count(events: list[dict[str, Any]]) -> Counter[str]:
    """Counts the cases of this run alone, and each test that never ran as a failure."""
    outcomes: Counter[str] = Counter()
    wanted, finished = set(), set()
    for event in events:
        if "testSize" in event.get("configured", {}):
            wanted.add(event["id"]["targetConfigured"]["label"])
        if "testResult" in event:
            finished.add(event["id"]["testResult"]["label"])
            outcomes += _test_outcomes(event["testResult"])
    outcomes["failed"] += len(wanted - finished)
    succeeded = any(
        event.get("finished", {}).get("exitCode", {}).get("name") == "SUCCESS" for event in events
    )
    if not succeeded and not outcomes["failed"]:
        outcomes["failed"] = 1  # Bazel stopped before it knew the tests.
    return outcomes


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    totals = count([json.loads(line) for line in lines])
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
