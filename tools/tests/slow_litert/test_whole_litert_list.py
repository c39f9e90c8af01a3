"""The runtime serves every op, version and type that LiteRT runs."""

from testing.litert.gaps import find_gaps
from tftrim.select import scan_index


def test_nothing_that_litert_runs_is_refused():
    assert find_gaps(scan_index()) == []
