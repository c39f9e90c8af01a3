"""Reads a calibration set as samples for a model's inputs."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tftrim.convert.signature import Port
from tftrim.errors import TftrimError
from tftrim.load import Quantization
from tftrim.load.cuts import format_shape
from tftrim.load.datafiles import (
    ARRAY_SUFFIXES,
    IMAGE_SUFFIXES,
    UNREADABLE,
    NoImageShapeError,
    read_arrays,
    read_image,
)
from tftrim.load.identify import read_head
from tftrim.tflite.types import BY_NAME

Sample = dict[str, NDArray[Any]]
"""An array for each input, by key."""


class CalibrationSet:
    """Reads its files again at each pass, so that it holds no more than one of them at a time."""

    def __init__(self, quantization: Quantization, inputs: Sequence[Port]) -> None:
        self._quantization, self._inputs = quantization, inputs
        self._count = sum(1 for _ in self)  # This also finds bad files before the converter does.
        if quantization.calibration and not self._count:
            raise TftrimError(
                f"the calibration set {quantization.calibration[0]} holds no samples. "
                "Give .npy files, .npz files or images."
            )

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Sample]:
        for file in _files(self._quantization.calibration):
            read_head(file)
            try:
                if file.suffix.lower() in ARRAY_SUFFIXES:
                    yield from _array_samples(file, self._inputs)
                else:
                    yield _image_sample(file, self._inputs, self._quantization.pixel_range)
            except UNREADABLE as error:
                raise TftrimError(
                    f"the calibration file {file} is damaged, or holds neither numbers nor an "
                    "image. Save it again with numpy.save, numpy.savez or as a PNG."
                ) from error


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for file in sorted(path.rglob("[!.]*")):
            if file.suffix.lower() in ARRAY_SUFFIXES + IMAGE_SUFFIXES:
                yield file


def _array_samples(file: Path, inputs: Sequence[Port]) -> Iterator[Sample]:
    arrays = read_arrays(file)
    if len(arrays) == len(inputs) == 1:
        arrays = {inputs[0].key: next(iter(arrays.values()))}
    if missing := [port.key for port in inputs if port.key not in arrays]:
        raise TftrimError(
            f"the calibration file {file} has no array named {', '.join(missing)}. "
            "Give an .npz file with an array for each input, under the input's name."
        )
    columns = {port.key: _split(arrays[port.key], port, file) for port in inputs}
    if len({len(column) for column in columns.values()}) > 1:
        counts = ", ".join(f"{len(column)} for {key}" for key, column in columns.items())
        raise TftrimError(
            f"the calibration file {file} has unequal numbers of samples: {counts}. Even them up."
        )
    for row in zip(*columns.values(), strict=True):
        yield {p.key: _as_input(array, p, file) for p, array in zip(inputs, row, strict=True)}


def _as_input(array: NDArray[Any], port: Port, file: Path) -> NDArray[Any]:
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise TftrimError(
            f"the calibration file {file} holds NaN or infinity. Remove those samples."
        )
    return array.astype(BY_NAME[port.type].numpy, order="C")


def _split(array: NDArray[Any], port: Port, file: Path) -> list[NDArray[Any]]:
    """An array is one sample, a stack of samples, or a large batch."""
    batch = max(port.shape[0], 1) if port.shape else 1
    if port.shape and _fits(array.shape[1:], port.shape[1:]) and array.ndim and len(array) >= batch:
        return [array[start : start + batch] for start in range(0, len(array) - batch + 1, batch)]
    if _fits(array.shape, port.shape):
        return [array]
    if array.ndim and _fits(array.shape[1:], port.shape):
        return [np.asarray(sample) for sample in array]
    if _fits((1, *array.shape), port.shape):
        return [array[np.newaxis]]
    raise TftrimError(
        f"the calibration file {file} has the shape {format_shape(array.shape)}, but the input "
        f"'{port.key}' takes {format_shape(port.shape)}. Stack samples along the first axis."
    )


def _fits(shape: Sequence[int], wanted: Sequence[int]) -> bool:
    return len(shape) == len(wanted) and all(
        size in (-1, actual) for actual, size in zip(shape, wanted, strict=True)
    )


def _image_sample(file: Path, inputs: Sequence[Port], pixel_range: tuple[float, float]) -> Sample:
    port = inputs[0]
    is_float = port.type.startswith("float")
    # A batch of vectors has two dimensions too.
    if len(inputs) == 1 and len(port.shape) > 2:
        with contextlib.suppress(NoImageShapeError):
            pixels = read_image(file, port.shape, *(pixel_range if is_float else (0, 255)))
            return {port.key: _as_input(pixels if is_float else np.rint(pixels), port, file)}
    takes = ", ".join(f"{each.key}={format_shape(each.shape)}" for each in inputs)
    raise TftrimError(
        f"the image {file} cannot calibrate a model that takes {takes}. Give arrays instead."
    )
