"""What the commands that take suites have in common."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from tftrim.check.suite.reader import find_suites
from tftrim.cli.model_options import ModelOptions
from tftrim.errors import TftrimError
from tftrim.load import ModelSource

corpus_option = click.option(
    "--corpus",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="TFTRIM_CORPUS",
    help="Where `corpus:` models are.",
)


def name_pattern(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    """Names hold brackets, so a name pasted as it is matches too."""
    if text is None:
        return None
    try:
        return re.compile(f"{re.escape(text)}|(?:{text})").pattern
    except re.error:
        return re.escape(text)


def sort_out(paths: Sequence[Path], options: ModelOptions) -> tuple[list[Path], list[ModelSource]]:
    suites = [suite for path in paths for suite in find_suites(path)]
    others = [path for path in paths if not find_suites(path)]
    if not others and (options.cut.names or options.quantization):
        raise TftrimError(
            "--input, --output and --quantize apply to models named on the command line. "
            "In a suite, write graph_inputs and graph_outputs."
        )
    return suites, options.find(others) if others else []
