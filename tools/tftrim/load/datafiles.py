"""Reads arrays and images as a model's input, for calibration and for suites alike."""

import math
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

ARRAY_SUFFIXES = (".npy", ".npz")
IMAGE_SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".webp")
UNREADABLE = (EOFError, OSError, ValueError, zipfile.BadZipFile, Image.DecompressionBombError)
"""What the readers raise for a file that is damaged, or of another kind."""

_MODE_BY_CHANNELS = {1: "L", 3: "RGB", 4: "RGBA"}
_WHITE, _WHITE_OF_16_BITS = 255, 65535


class NoImageShapeError(ValueError):
    """The tensor has no height, width and channels."""


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """By name. A .npy file's one array has the empty name, and is mapped and not read."""
    loaded = np.load(path, mmap_mode="r", allow_pickle=False)
    if isinstance(loaded, np.ndarray):
        return {"": np.asarray(loaded)}
    with loaded:
        return dict(loaded)


def read_image(path: Path, shape: Sequence[int], black: float, white: float) -> NDArray[np.float64]:
    """Resized to `shape`, and repeated over its batch. An open height or width is the image's."""
    batch, (height, width, channels), is_planar = _layout(shape)
    with Image.open(path) as stored:
        image = ImageOps.exif_transpose(stored)
    size = (width if width > 0 else image.width, height if height > 0 else image.height)
    # Converting 16-bit grey to 8 bits would clip it, and not scale it.
    is_deep = image.mode.startswith("I;16")
    image = image.convert("F" if is_deep else _MODE_BY_CHANNELS[channels])
    pixels = np.atleast_3d(np.asarray(image.resize(size, Image.Resampling.BILINEAR), np.float64))
    if is_deep:
        pixels = (pixels * _WHITE / _WHITE_OF_16_BITS).repeat(channels, axis=2)
        pixels[..., 3:] = _WHITE
    pixels = black + (pixels.transpose(2, 0, 1) if is_planar else pixels) * (white - black) / _WHITE
    one = pixels.shape[: len(shape) - len(batch)]
    return np.tile(pixels.ravel(), math.prod(batch)).reshape(*batch, *one)


def _layout(shape: Sequence[int]) -> tuple[list[int], Sequence[int], bool]:
    """The batch; the height, width and channels; and whether the channels come first."""
    sizes = [max(size, 1) for size in shape]
    if len(shape) > 2 and shape[-1] in _MODE_BY_CHANNELS:
        return sizes[:-3], shape[-3:], False
    if len(shape) > 2 and shape[-3] in _MODE_BY_CHANNELS:
        return sizes[:-3], (*shape[-2:], shape[-3]), True
    if len(shape) in (2, 3):
        return sizes[:-2], (*shape[-2:], 1), False
    raise NoImageShapeError(f"an image does not fit the shape {list(shape)}.")
