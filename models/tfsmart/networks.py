"""The two networks, written once for training and for export."""

from collections.abc import Callable
from typing import Any, Protocol

import tensorflow as tf

from .plates import ALPHABET

Tensor = Any

# The reader's last class says "no new character in this column".
BLANK = len(ALPHABET)


class Layers(Protocol):
    """Supplies the weights: they are learnt in training, and given in export."""

    def linear(
        self,
        name: str,
        shape: tuple[int, ...],
        apply: Callable[[Tensor], Tensor],
        *,
        normalize: bool = True,
    ) -> Tensor:
        """`apply(weights)` plus a bias for each channel."""


Network = Callable[[Layers, Tensor], Tensor]


def finder_logits(layers: Layers, image: Tensor) -> Tensor:
    """From a 96x128 view to a 12x16 grid of five numbers: a score and a box."""
    x = _convolve(layers, "stem", image, 16, (4, 4), stride=(2, 2))
    x = _convolve(layers, "quarter", x, 16, (3, 3), stride=(2, 2))
    x = _convolve(layers, "eighth", x, 24, (3, 3), stride=(2, 2))
    # Plates are wide, and a cell must see both ends of one.
    for index, kernel in enumerate([(3, 3), (3, 5), (3, 5), (1, 7)]):
        x += _convolve(layers, f"context{index}", x, 24, kernel)
    return layers.linear(
        "head", (1, 1, 24, 5), lambda w: tf.nn.conv2d(x, w, 1, "VALID"), normalize=False
    )


def reader_logits(layers: Layers, plate: Tensor) -> Tensor:
    """From a 32x128 plate to a character, or a blank, for each of 32 columns."""
    x = _convolve(layers, "stem", plate, 16, (4, 4), stride=(2, 2))
    x = _convolve(layers, "strokes", x, 32, (3, 3), stride=(2, 2))
    x = _convolve(layers, "parts", x, 32, (3, 3))
    x = tf.nn.max_pool2d(x, (2, 1), (2, 1), "VALID")
    x = _convolve(layers, "columns", x, 64, (4, 3), stride=(4, 1))
    spread = layers.linear(
        "neighbours", (1, 5, 64, 1), lambda w: tf.nn.depthwise_conv2d(x, w, [1, 1, 1, 1], "SAME")
    )
    columns = tf.reshape(x + _convolve(layers, "mix", spread, 64, (1, 1)), (-1, 64))
    logits = layers.linear(
        "head", (64, BLANK + 1), lambda w: tf.matmul(columns, w), normalize=False
    )
    return tf.reshape(logits, (-1, x.shape[2], BLANK + 1))


def _convolve(
    layers: Layers,
    name: str,
    x: Tensor,
    channels: int,
    kernel: tuple[int, int],
    stride: tuple[int, int] = (1, 1),
) -> Tensor:
    shape = (*kernel, x.shape[-1], channels)
    return tf.nn.relu(layers.linear(name, shape, lambda w: tf.nn.conv2d(x, w, stride, "SAME")))
