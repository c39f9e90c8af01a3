"""The test itself: runs prepared cases on one target's build, and reports to Bazel."""

import dataclasses
import os
from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.check.report import print_report, write_junit
from tftrim.check.results import Result, write_results
from tftrim.check.run import run_prepared
from tftrim.targets import TARGETS


class Request(Message):
    expected: tuple[Path, ...]
    target: str
    build: Path
    all_cpus: bool


def _in_brief(result: Result) -> Result:
    """One line for all the op cases that passed, as Bazel prints the log; the XML has them all."""
    is_routine = result.status == "passed" and not result.is_model and not result.flags
    return dataclasses.replace(result, suite="op cases") if is_routine else result


def _shard() -> tuple[int, int]:
    """This run's index and the number of shards, by Bazel's protocol."""
    if status_file := os.environ.get("TEST_SHARD_STATUS_FILE"):
        Path(status_file).touch()
    return int(os.environ.get("TEST_SHARD_INDEX", 0)), int(os.environ.get("TEST_TOTAL_SHARDS", 1))


def run_suites(request: Request) -> int:
    targets = [TARGETS[request.target]]
    failures = Path(os.environ["TEST_UNDECLARED_OUTPUTS_DIR"])
    index, shards = _shard()
    results: list[Result] = []
    for number, batch in enumerate(request.expected):
        # Neighbours cost alike, so cases are dealt out in turn, each batch from another shard.
        share = slice((index + number) % shards, None, shards)
        results += run_prepared(
            batch, targets, request.build, all_cpus=request.all_cpus, failures=failures, share=share
        )
    print_report([_in_brief(result) for result in results])
    write_junit(results, Path(os.environ["XML_OUTPUT_FILE"]))
    write_results(results, failures / "results.json")
    # A Bazel test cannot end as skipped. What CI=true forbids is already marked as failed.
    return int(any(result.status == "failed" for result in results))


if __name__ == "__main__":
    run_step(Request, run_suites)
