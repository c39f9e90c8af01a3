"""Decides which of a rule's `srcs` are compiled."""

import os
from collections.abc import Sequence
from pathlib import Path

from tftrim.appconfig import read_app_config
from tftrim.errors import TftrimError

_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl")


def compilable(srcs: Sequence[Path]) -> list[Path]:
    return [path for path in srcs if path.suffix.lower() not in _HEADER_SUFFIXES]


def named_by_config(config: Path, app: str, srcs: Sequence[Path]) -> list[Path]:
    """The sources in the app's block, each of which the rule must declare."""
    named = [
        (Path(os.path.normpath(insert.path)), insert.line)
        for insert in read_app_config(config).inserts_of(app)
    ]
    undeclared = [
        f"{config}:{line}: {path} is not among the srcs of the tf_app '{app}'. "
        "Add it there, or correct the path."
        for path, line in named
        if path not in srcs
    ]
    if undeclared:
        raise TftrimError("\n".join(undeclared))
    return list(dict.fromkeys(path for path, _ in named))
