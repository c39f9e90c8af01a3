"""The options that say how to read models, alike for every command."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from tftrim.compile.progress import stage
from tftrim.convert import ConvertedModel
from tftrim.load import (
    QUANTIZATION_MODES,
    Format,
    GraphCut,
    ModelSource,
    Quantization,
    find_models,
    parse_cut,
)


@dataclass(frozen=True)
class ModelOptions:
    cut: GraphCut
    quantization: Quantization | None
    allow_code: bool

    def find(self, paths: Sequence[Path]) -> list[ModelSource]:
        return find_models(
            paths, self.cut, quantization=self.quantization, allow_code=self.allow_code
        )


_OPTIONS = (
    click.option(
        "--input",
        "inputs",
        multiple=True,
        metavar="[MODEL::]NAME[=SHAPE]",
        help="Start a graph here. SHAPE is like 1x32x32x1, 1x?x40 or scalar. Repeatable.",
    ),
    click.option(
        "--output",
        "outputs",
        multiple=True,
        metavar="[MODEL::]NAME",
        help="End a graph here. Repeatable.",
    ),
    click.option(
        "--quantize",
        type=click.Choice(QUANTIZATION_MODES, case_sensitive=False),
        help="Quantize the TensorFlow models, and report the accuracy lost.",
    ),
    click.option(
        "--calibration",
        multiple=True,
        type=click.Path(path_type=Path),
        help="Typical inputs, which int8 needs: .npy, .npz, an image, or a folder. Repeatable.",
    ),
    click.option(
        "--pixel-range",
        type=(float, float),
        default=(0.0, 1.0),
        metavar="BLACK WHITE",
        help="The values that calibration images are scaled to.  [default: 0 1]",
    ),
    click.option(
        "--allow-code",
        is_flag=True,
        help="Run Python code that a Keras file holds (Lambda layers). Only for files you trust.",
    ),
)


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options to a command, which receives them as `options: ModelOptions`."""

    @functools.wraps(command)
    def with_options(
        *,
        inputs: tuple[str, ...],
        outputs: tuple[str, ...],
        quantize: str | None,
        calibration: tuple[Path, ...],
        pixel_range: tuple[float, float],
        allow_code: bool,
        **others: Any,
    ) -> None:
        if calibration and not quantize:
            raise click.UsageError("--calibration is for quantizing. Add --quantize int8.")
        if not all(map(math.isfinite, pixel_range)) or pixel_range[0] == pixel_range[1]:
            raise click.UsageError("--pixel-range needs two different numbers, such as -1 1.")
        quantization = Quantization(quantize, calibration, pixel_range) if quantize else None
        command(
            options=ModelOptions(parse_cut(inputs, outputs), quantization, allow_code), **others
        )

    for option in reversed(_OPTIONS):
        option(with_options)
    return with_options


def converting(sources: Iterable[ModelSource]) -> contextlib.AbstractContextManager[None]:
    """Shows progress if any of the models needs TensorFlow."""
    names = [source.name for source in sources if source.format is not Format.TFLITE]
    return stage(f"Converting {', '.join(names)}") if names else contextlib.nullcontext()


def echo_notes(models: Iterable[ConvertedModel]) -> None:
    """Says what conversion inferred, left out and lost."""
    for model in models:
        for note in model.remarks:
            click.echo(f"{model.name}: {note}")
