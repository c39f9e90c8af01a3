"""`tftrim report`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tftrim.report import changes_between, read_earlier, read_report, write_report

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_EXISTING)
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for report.html, report.json and report.md.",
)
@click.option("--earlier", type=_EXISTING, help="A report.json, or its folder: show what changed.")
@click.option("--title", metavar="TEXT", help="The page's heading.")
def report(paths: Sequence[Path], out: Path, earlier: Path | None, title: str | None) -> None:
    """Merges results, sizes and timings into one page.

    PATH is what `check --results`, `build --size-report`, `bench --json` or `report` wrote, or a
    folder or zip archive of such files. The exit status is 1 if the report holds a failure.

    \b
    Examples:
      tftrim report results.json dist bench.json --out report
      tftrim report bazel-testlogs --earlier last-night --out report
    """
    merged = read_report(paths)
    merged.title = title or merged.title
    if earlier is not None:
        merged.changes = changes_between(read_earlier(earlier), merged)
    click.echo(f"{write_report(merged, out)}\n{merged.headline}")
    sys.exit(int(merged.status == "failed"))
