"""Writes a report's three files. Names come from models, so all text is escaped."""

import math
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import jinja2

from tftrim.errors import TftrimError
from tftrim.report.data import Report
from tftrim.report.merging import grouped
from tftrim.report.reading import REPORT_JSON
from tftrim.report.summary import Summary

PAGE = "report.html"
# Controls but for tab and newline, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_IN_MARKDOWN = 300


def write_report(report: Report, out: Path) -> Path:
    """Gives the page's path."""
    summary = Summary(report)
    texts = {name: _render(name, report, summary) for name in (PAGE, "report.md")}
    texts[REPORT_JSON] = report.model_dump_json() + "\n"
    for path in (out / name for name in texts):
        if path.exists() and b"tftrim-report" not in path.read_bytes()[:200]:
            raise TftrimError(f"{path}: is not tftrim's. Move it, or choose another folder.")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".tftrim-", dir=out) as folder:
        for name, text in texts.items():
            Path(folder, name).write_bytes(text.encode())
        for name in texts:
            Path(folder, name).replace(out / name)
    return out / PAGE


def _render(name: str, report: Report, summary: Summary) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=jinja2.StrictUndefined,
        autoescape=name == PAGE,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(code=_code, cell=_cell, number="{:,}".format, some=some)
    environment.filters.update(percent=_percent, width=_width)
    text = environment.get_template(f"{name}.jinja").render(
        report=report,
        summary=summary,
        apps=grouped(report.sizes, lambda library: library.app),
        machines=grouped(report.latencies, lambda latency: latency.machine),
        changes=grouped(report.changes or (), lambda change: change.kind),
    )
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def some(names: Sequence[str], most: int = 4) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def _code(text: str) -> str:
    """A code span: the only Markdown in which GitHub makes no link, mention or emoji."""
    line = " ".join(text.split())
    if len(line) > _LONGEST_IN_MARKDOWN:
        line = line[:_LONGEST_IN_MARKDOWN] + "…"
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    padding = " " if "`" in line else ""
    return f"{fence}{padding}{line}{padding}{fence}" if line else ""


def _cell(text: str) -> str:
    return _code(text).replace("|", "\\|")


def _percent(share: float) -> str:
    if not math.isfinite(share):
        return "∞"
    return f"{share:.3g}\N{MULTIPLICATION SIGN}" if share >= 10 else f"{share:.1%}"


def _width(part: float, whole: float) -> str:
    return f"{100 * part / whole if 0 <= part < whole else 100:.1f}%"
