"""Estimates as text or as JSON."""

import dataclasses
import json
import statistics

from tftrim.bench.arm.pricing import Cost
from tftrim.bench.arm.run import Estimate, Estimates
from tftrim.bench.report import skipped_section
from tftrim.columns import in_columns

FORMAT_VERSION = 1


def as_json(result: Estimates) -> str:
    stored = dataclasses.asdict(result)
    return json.dumps({"format": "tftrim-estimates", "version": FORMAT_VERSION, **stored}, indent=2)


def as_text(result: Estimates, *, with_loops: bool) -> str:
    sections = [
        f"Estimates for arm64 with one thread, beside LiteRT {result.litert_version}. Nothing was "
        "timed: the cycles are llvm-mca's, with no caches and no missed branches."
    ]
    for item in result.estimates if with_loops else ():
        for runtime, cost in (("tftrim", item.tftrim), ("LiteRT", item.litert)):
            sections.append(f"{item.model} on {item.core}, {runtime}:\n{_loops(cost)}")
    sections.append(skipped_section(result.skipped))
    for core in dict.fromkeys(item.core for item in result.estimates):
        alike = [item for item in result.estimates if item.core == core]
        sections += [f"{core}:\n{_table(alike)}", _summary(alike)]
    return "\n\n".join(filter(None, sections))


def _table(estimates: list[Estimate]) -> str:
    rows = [["model", "instructions", "LiteRT", "estimated cycles", "LiteRT", "ratio"]]
    for item in estimates:
        costs = (item.tftrim, item.litert)
        instructions = [f"{cost.instructions:,}" for cost in costs]
        cycles = [f"{cost.estimated_cycles:,.0f}" for cost in costs]
        rows.append([item.model, *instructions, *cycles, f"{item.ratio:.2f}"])
    return in_columns(rows, "<>>>>>")


def _summary(estimates: list[Estimate]) -> str:
    mean = statistics.geometric_mean(item.ratio for item in estimates)
    worst = max(estimates, key=lambda item: item.ratio)
    return (
        f"Estimated cycles over LiteRT's: geometric mean {mean:.2f} of {len(estimates)}, "
        f"worst {worst.ratio:.2f} ({worst.model})"
    )


def _loops(cost: Cost) -> str:
    rows = [["share", "runs", "cycles", "instructions"]]
    for loop in cost.dearest_loops:
        share = loop.runs * loop.cycles_each / cost.estimated_cycles
        rows.append([f"{share:.0%}", f"{loop.runs:,}", f"{loop.cycles_each:.1f}", loop.mix])
    return in_columns(rows, ">>><")
