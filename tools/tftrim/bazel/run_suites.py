"""The test itself: runs prepared cases on one target's build, and reports to Bazel."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.check.report import print_report, write_junit
from tftrim.check.results import Result
from tftrim.check.run import run_prepared
from tftrim.targets import TARGETS


class Request(Message):
    expected: tuple[Path, ...]
    target: str
    build: Path
    all_cpus: bool


def _warn_of_cases_not_run(results: Sequence[Result]) -> None:
    """A Bazel test cannot end as skipped, but its warnings are shown beside its name."""
    reasons = Counter(result.message for result in results if result.status == "not run")
    if reasons:
        lines = (f"not run: {count} cases. {reason}\n" for reason, count in reasons.items())
        Path(os.environ["TEST_WARNINGS_OUTPUT_FILE"]).write_text("".join(lines), "utf-8")


def run_suites(request: Request) -> int:
    targets = [TARGETS[request.target]]
    failures = Path(os.environ["TEST_UNDECLARED_OUTPUTS_DIR"])
    results = [
        result
        for batch in request.expected
        for result in run_prepared(
            batch, targets, request.build, all_cpus=request.all_cpus, failures=failures
        )
    ]
    print_report(results)
    write_junit(results, Path(os.environ["XML_OUTPUT_FILE"]))
    _warn_of_cases_not_run(results)
    return int(any(result.status == "failed" for result in results))


if __name__ == "__main__":
    run_step(Request, run_suites)
