"""What a benchmark found, and the arithmetic that sums it up."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

METRICS = ("latency_seconds", "first_result_seconds", "added_bytes")


@dataclass(frozen=True)
class Skipped:
    model: str
    reason: str


@dataclass(frozen=True)
class Figures:
    """Medians."""

    latency_seconds: float
    first_result_seconds: float | None = None
    added_bytes: float | None = None


@dataclass(frozen=True)
class Comparison:
    model: str
    threads: int
    tftrim: Figures
    litert: Figures | None
    signature: str | None = None

    def ratio(self, metric: str) -> float | None:
        """Ours over LiteRT's."""
        ours, theirs = getattr(self.tftrim, metric), getattr(self.litert, metric, None)
        return ours / theirs if ours and theirs else None


@dataclass(frozen=True)
class Summary:
    threads: int
    metric: str
    models: int
    geometric_mean: float
    worst: float
    worst_model: str
    median: float


def summarize(comparisons: Sequence[Comparison]) -> list[Summary]:
    summaries = []
    for threads in dict.fromkeys(item.threads for item in comparisons):
        alike = [item for item in comparisons if item.threads == threads]
        for metric in METRICS:
            if ratios := [(ratio, item.model) for item in alike if (ratio := item.ratio(metric))]:
                mean = statistics.geometric_mean(ratio for ratio, _ in ratios)
                median = statistics.median(ratio for ratio, _ in ratios)
                summaries.append(Summary(threads, metric, len(ratios), mean, *max(ratios), median))
    return summaries
