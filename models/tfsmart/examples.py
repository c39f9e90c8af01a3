"""Cuts the models' inputs, and the answers wanted, out of scenes.

apps/tfsmart prepares its inputs and reads the finder's output in the same way.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .scenes import Box, Scene

Floats = NDArray[np.float32]

FINDER_SIZE = (128, 96)
READER_SIZE = (128, 32)
FINDER_CELL = 8


def cut_window(image: Image.Image, window: Box, size: tuple[int, int]) -> Floats:
    """`window` scaled to `size`, black outside the image, with its light evened out."""
    left, top = round(window.x - window.width / 2), round(window.y - window.height / 2)
    cut = image.crop((left, top, left + round(window.width), top + round(window.height)))
    pixels = np.asarray(cut.resize(size, Image.Resampling.BILINEAR), np.float32)[..., np.newaxis]
    centred = pixels - pixels.mean()
    return np.asarray(centred / (np.abs(centred).mean() + 1), np.float32)


def finder_example(scene: Scene, random: Random) -> tuple[Floats, Floats]:
    """A view of the whole scene, or a closer look at its plate, and the grid wanted for it."""
    image, plate = scene.image, scene.plate
    aspect = FINDER_SIZE[0] / FINDER_SIZE[1]
    if plate and random.random() < 0.5:
        width = plate.width * random.uniform(1.3, 2.8)
        x, y = (centre + width * random.uniform(-0.1, 0.1) for centre in (plate.x, plate.y))
    else:
        width = max(image.width, image.height * aspect) * random.uniform(1, 1.15)
        x, y = image.width / 2 + random.uniform(-8, 8), image.height / 2 + random.uniform(-8, 8)
    window = Box(x, y, width, width / aspect)
    return cut_window(image, window, FINDER_SIZE), _wanted_grid(plate, window)


def _wanted_grid(plate: Box | None, window: Box) -> Floats:
    """For each cell: nearness to the plate's centre, the way there, and the plate's size.

    Lengths are fractions of the window's; the way to the centre has 0.5 added.
    """
    columns, rows = (side // FINDER_CELL for side in FINDER_SIZE)
    grid = np.zeros((rows, columns, 5), np.float32)
    if plate is None:
        return grid
    width, height = plate.width / window.width, plate.height / window.height
    to_x = (plate.x - window.x) / window.width + 0.5 - (np.arange(columns) + 0.5) / columns
    to_y = (plate.y - window.y) / window.height + 0.5 - (np.arange(rows)[:, None] + 0.5) / rows
    spread_x, spread_y = max(width / 5, 1 / columns), max(height / 3, 0.8 / rows)
    nearness = np.exp(-((to_x / spread_x) ** 2) - (to_y / spread_y) ** 2)
    for channel, value in enumerate(
        [nearness / nearness.max(), to_x + 0.5, to_y + 0.5, width, height]
    ):
        grid[..., channel] = value
    return grid


def reader_example(scene: Scene, random: Random) -> Floats:
    """The plate with a margin, framed as loosely as the finder may frame it."""
    plate = scene.plate
    assert plate is not None
    window = Box(
        plate.x + plate.width * random.uniform(-0.04, 0.04),
        plate.y + plate.height * random.uniform(-0.1, 0.1),
        plate.width * random.uniform(1.02, 1.22),
        plate.height * random.uniform(0.92, 1.3),
    )
    return cut_window(scene.image, window, READER_SIZE)
