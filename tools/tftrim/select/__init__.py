"""Matches what models need against what the kernel sources offer."""

from tftrim.select.index import Index, scan_index, signature_of
from tftrim.select.refusal import describe_missing, why_missing
from tftrim.select.selection import Selection, select, unserved

__all__ = [
    "Index",
    "Selection",
    "describe_missing",
    "scan_index",
    "select",
    "signature_of",
    "unserved",
    "why_missing",
]
