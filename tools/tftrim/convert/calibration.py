"""Reads a calibration set as samples for a model's inputs."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from tftrim.convert.signature import Port
from tftrim.errors import TftrimError
from tftrim.load import Quantization
from tftrim.load.cuts import format_shape
from tftrim.load.identify import read_head
from tftrim.tflite.types import BY_NAME

Sample = dict[str, NDArray[Any]]
"""An array for each input, by key."""

_ARRAY_SUFFIXES = (".npy", ".npz")
_IMAGE_SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".webp")
_MODE_BY_CHANNELS = {1: "L", 3: "RGB", 4: "RGBA"}


def load_samples(quantization: Quantization, inputs: Sequence[Port]) -> list[Sample]:
    samples = []
    for file in _files(quantization.calibration):
        read_head(file)
        try:
            if file.suffix.lower() in _ARRAY_SUFFIXES:
                samples += _array_samples(file, inputs)
            else:
                samples.append(_image_sample(file, inputs, quantization.pixel_range))
        except (EOFError, OSError, ValueError, zipfile.BadZipFile) as error:
            raise TftrimError(
                f"the calibration file {file} is damaged, or holds neither numbers nor an image. "
                "Save it again with numpy.save, numpy.savez or as a PNG."
            ) from error
    if quantization.calibration and not samples:
        raise TftrimError(
            f"the calibration set {quantization.calibration[0]} holds no samples. "
            "Give .npy files, .npz files or images."
        )
    return samples


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for file in sorted(path.rglob("[!.]*")):
            if file.suffix.lower() in _ARRAY_SUFFIXES + _IMAGE_SUFFIXES:
                yield file


def _array_samples(file: Path, inputs: Sequence[Port]) -> list[Sample]:
    loaded = np.load(file, allow_pickle=False)
    arrays = {"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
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
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _split(array: NDArray[Any], port: Port, file: Path) -> list[NDArray[Any]]:
    """An array is one sample, a stack of samples, or a large batch."""
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise TftrimError(
            f"the calibration file {file} holds NaN or infinity. Remove those samples."
        )
    array = array.astype(BY_NAME[port.type].numpy)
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
    shape = port.shape
    channels_first = len(shape) == 4 and shape[3] not in _MODE_BY_CHANNELS
    if channels_first:
        shape = (shape[0], *shape[2:], shape[1])
    elif len(shape) == 3:
        # Grey with a batch, or colour without one.
        shape = (*shape, 1) if shape[2] not in _MODE_BY_CHANNELS else (1, *shape)
    if len(inputs) > 1 or len(shape) != 4 or shape[3] not in _MODE_BY_CHANNELS:
        takes = ", ".join(f"{each.key}={format_shape(each.shape)}" for each in inputs)
        raise TftrimError(
            f"the image {file} cannot calibrate a model that takes {takes}. Give arrays instead."
        )
    batch, height, width, channels = shape
    with Image.open(file) as stored:
        image = ImageOps.exif_transpose(stored).convert(_MODE_BY_CHANNELS[channels])
    size = (width if width > 0 else image.width, height if height > 0 else image.height)
    resized = image.resize(size, Image.Resampling.BILINEAR)
    pixels: NDArray[Any] = np.asarray(resized).reshape(1, size[1], size[0], channels)
    if port.type.startswith("float"):
        black, white = pixel_range
        pixels = black + pixels / 255 * (white - black)
    pixels = pixels.repeat(max(batch, 1), axis=0).astype(BY_NAME[port.type].numpy)
    if channels_first:
        pixels = np.ascontiguousarray(pixels.transpose(0, 3, 1, 2))
    elif len(port.shape) == 3:
        pixels = pixels[0] if port.shape[2] in _MODE_BY_CHANNELS else pixels[..., 0]
    return {port.key: pixels}
