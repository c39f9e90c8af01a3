"""Plain tables that never wrap, so that they survive pipes and logs."""

from collections.abc import Sequence


def in_columns(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """`alignments` has `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{side}{width}" for side, width in zip(alignments, widths, strict=True)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in rows)
