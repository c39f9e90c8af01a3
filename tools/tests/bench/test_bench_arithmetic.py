"""Nothing here is timed: the runtimes are scripted."""

import contextlib
import json
from types import SimpleNamespace

import pytest

from tftrim.bench import report
from tftrim.bench.arm.cores import CORES
from tftrim.bench.arm.counting import Block
from tftrim.bench.arm.pricing import price
from tftrim.bench.load import Usage, warnings_between
from tftrim.bench.measure import Method, compare
from tftrim.bench.profile import count_operations
from tftrim.bench.results import Comparison, Figures, Skipped
from tftrim.bench.run import Benchmark
from tftrim.bench.runtime import Call, CannotRunError, Start, Workload

NET = Workload("net", b"", Call(()))


def scripted(times, turns):
    def burst(_):
        if not times:
            raise CannotRunError("no such op")
        turns.append(times)
        return times

    session = SimpleNamespace(start=Start(5, 4096), burst=burst)
    return SimpleNamespace(open=lambda *_: contextlib.nullcontext(session))


def test_runtimes_take_turns_and_medians_are_compared():
    ours, theirs, turns = [1, 2, 90], [8], []
    [result] = compare(NET, scripted(ours, turns), scripted(theirs, turns), [1], Method(1, 2))
    assert turns == [ours, theirs] * 4 + [theirs, ours] * 4
    assert result.tftrim == Figures(2, 5, 4096)
    assert result.ratio("latency_seconds") == 0.25


@pytest.mark.parametrize(
    ("times", "reason"),
    [([], "LiteRT cannot run it: no such op"), ([1], "It takes LiteRT under 2000 ms.")],
)
def test_a_skipped_model_has_its_reason(times, reason):
    method = Method(least_litert_seconds=2)
    assert compare(NET, scripted([9], []), scripted(times, []), [1], method) == Skipped(
        "net", reason
    )


def test_reports_end_with_the_geometric_mean_and_the_worst():
    rows = [Comparison(name, 1, Figures(ours), Figures(8)) for name, ours in (("a", 1), ("b", 16))]
    benchmark = Benchmark("a processor", "avx2", "2", "linux-x86_64", comparisons=rows)
    assert report.as_text(benchmark).endswith(
        "geometric mean 0.50 of 2, median 1.06, worst 2.00 (b)"
    )
    [summary] = json.loads(report.as_json(benchmark))["summary"]
    assert summary["geometric_mean"] == pytest.approx(0.5)


def test_a_busy_machine_gets_a_warning():
    before = Usage(passed=100, idle=50, ours=10)
    assert warnings_between(before, Usage(passed=120, idle=58, ours=21)) == []
    [warning] = warnings_between(before, Usage(passed=120, idle=51, ours=19))
    assert "took 50% of this machine" in warning


def test_a_loop_costs_its_chain_and_other_code_its_throughput():
    multiply_add, branch_back, branch_on = 0x4E22CC20, 0x17FFFFFF, 0x14000008  # fmla v0, v1, v2
    loop, straight = (
        price([Block(1000, (multiply_add, branch))], CORES["a76"])
        for branch in (branch_back, branch_on)
    )
    assert loop.instructions == straight.instructions == 2000
    assert loop.estimated_cycles >= 2000 > 1000 >= straight.estimated_cycles
    assert loop.dearest_loops[0].mix == "1 fmla, 1 b"


def test_operations_are_twice_the_multiply_adds():
    assert count_operations("CONV_2D", [(1, 5, 5, 3), (8, 3, 3, 3)], (1, 5, 5, 8)) == 10800
    assert count_operations("DEPTHWISE_CONV_2D", [(1, 5, 5, 8), (1, 3, 3, 8)], (1, 5, 5, 8)) == 3600
    assert count_operations("BATCH_MATMUL", [(2, 3, 4), (2, 4, 5)], (2, 3, 5)) == 240
