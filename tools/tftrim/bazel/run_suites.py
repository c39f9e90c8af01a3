"""The test itself: runs prepared cases on one target's build, and reports to Bazel."""

import dataclasses
import os
from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.check.execute import availability
from tftrim.check.expected import read_expectations
from tftrim.check.report import exit_status, print_report, write_junit
from tftrim.check.results import Result, write_results
from tftrim.check.run import run_prepared
from tftrim.targets import TARGETS


class Request(Message):
    expected: tuple[Path, ...]
    target: str
    build: Path
    ships: bool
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
            batch,
            targets,
            request.build,
            ships=request.ships,
            all_cpus=request.all_cpus,
            failures=failures,
            share=share,
        )
    print_report([_in_brief(result) for result in results])
    write_junit(results, Path(os.environ["XML_OUTPUT_FILE"]))
    if results:
        write_results(results, failures / "results.json")
    if any(result.status == "failed" for result in results):
        return 1
    # A Bazel test cannot end as skipped, and this shard may have been dealt no case that runs.
    cases = [case for batch in request.expected for case in read_expectations(batch)]
    is_dealt_none = shards > 1 and not all(case.not_run for case in cases)
    if exit_status(results) and not (is_dealt_none and availability(targets[0]).how != "not run"):
        print("No case was run, so nothing was proved, and the test fails.")
        return 1
    return 0


if __name__ == "__main__":
    run_step(Request, run_suites)
