"""Inputs for a model that nobody has described. Plain noise alone leaves many models unmoved."""

import numpy as np

from tftrim.check.arrays import Array


def pattern(number: int, shape: tuple[int, ...], random: np.random.Generator) -> Array:
    """Values from 0 to 1. The kinds take turns as `number` rises."""
    noise = np.asarray(random.random(shape))
    kind = number % 4
    if kind == 0 or noise.size < 2:
        return noise
    if kind == 1:
        return 0.9 * _smooth(shape, random) + 0.1 * noise
    if kind == 2:
        low, high = sorted(random.random(2))
        return np.asarray(low + (high - low) * noise)
    return np.asarray(0.9 * np.rint(_smooth(shape, random)) + 0.1 * noise)


def _smooth(shape: tuple[int, ...], random: np.random.Generator) -> Array:
    """A coarse random grid, stretched to the shape."""
    grid = random.random([min(size, int(random.integers(3, 9))) for size in shape])
    for axis, size in enumerate(shape):
        places = np.linspace(0, grid.shape[axis] - 1, size)
        before, after = (grid.take(side(places).astype(int), axis) for side in (np.floor, np.ceil))
        weights = (places % 1).reshape([-1] + [1] * (len(shape) - axis - 1))
        grid = before + (after - before) * weights
    return grid
