"""Reads an input from a .npy file or an image. Mistakes raise ValueError."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from tftrim.check.arrays import FLOAT_TYPES, Array, dtype_of, integer_limits
from tftrim.check.suite.spec import Data

_MODES = {1: "L", 3: "RGB", 4: "RGBA"}


def read_data_file(path: Path, data: Data, element: str) -> Array:
    if not path.is_file():
        raise ValueError(f"there is no file {path}. Paths are relative to the suite.")
    try:
        if path.suffix.lower() == ".npy":
            return _read_npy(path, data, element)
        return _read_image(path, data, element)
    except (OSError, EOFError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"cannot use {path}: {error}") from error


def _read_npy(path: Path, data: Data, element: str) -> Array:
    array: Array = np.load(path, allow_pickle=False)
    if (array.dtype.kind in "SU") != (element == "string"):
        raise ValueError(f"it holds {array.dtype}, and the tensor is {element}.")
    with np.errstate(invalid="ignore", over="ignore"):
        converted = array.astype(dtype_of(element))
    if element not in FLOAT_TYPES and not np.array_equal(converted, array):
        raise ValueError(f"its values do not fit the type {element}.")
    if data.shape is None:
        return converted
    if converted.size != math.prod(data.shape):
        raise ValueError(f"its shape is {list(array.shape)}, not {list(data.shape)}.")
    return converted.reshape(data.shape)


def _read_image(path: Path, data: Data, element: str) -> Array:
    with Image.open(path) as stored:
        image = ImageOps.exif_transpose(stored)
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    shape = data.shape or (1, image.height, image.width, 3)
    layout = shape[-3:] if len(shape) > 2 else (*shape, 1)
    channels_last = layout[-1] in _MODES
    if len(layout) != 3 or not (channels_last or layout[0] in _MODES):
        raise ValueError(f"an image does not fit the shape {list(shape)}.")
    height, width, channels = layout if channels_last else (*layout[1:], layout[0])
    image = image.convert(_MODES[channels]).resize((width, height), Image.Resampling.BILINEAR)
    pixels = np.asarray(image, np.float64).reshape(height, width, channels)
    low, high = data.range or _pixel_range(element)
    scaled = low + (pixels if channels_last else pixels.transpose(2, 0, 1)) * (high - low) / 255
    if element not in FLOAT_TYPES:
        scaled = np.clip(np.rint(scaled), *integer_limits(element))
    return np.resize(scaled, shape).astype(dtype_of(element))


def _pixel_range(element: str) -> tuple[float, float]:
    if element in FLOAT_TYPES:
        return 0, 1
    return integer_limits(element) if element in ("int8", "int16") else (0, 255)
