"""Merges what any number of jobs found into one page, with JSON and Markdown beside it."""

from tftrim.report.changes import changes_between
from tftrim.report.data import JobFile, Report, Step
from tftrim.report.reading import read_earlier, read_report
from tftrim.report.writing import write_report

__all__ = [
    "JobFile",
    "Report",
    "Step",
    "changes_between",
    "read_earlier",
    "read_report",
    "write_report",
]
