"""Fits the networks to drawn scenes."""

from collections.abc import Callable, Sequence
from random import Random

import keras
import numpy as np
import tensorflow as tf

from .examples import Floats, finder_example, reader_example
from .networks import BLANK, Network, Tensor, finder_logits, reader_logits
from .plates import ALPHABET, LONGEST_TEXT
from .scenes import Scene

# For each layer, its weights and its bias.
Weights = dict[str, tuple[Floats, Floats]]
_Batch = tuple[Floats, Floats]

_BATCH_SIZE = 16


def train_finder(scenes: Sequence[Scene], steps: int) -> Weights:
    """Teaches the finder where the plates of `scenes` are."""
    random = Random("finder")

    def next_batch() -> _Batch:
        chosen = random.choices(scenes, k=_BATCH_SIZE)
        views, grids = zip(*(finder_example(scene, random) for scene in chosen), strict=True)
        return np.stack(views), np.stack(grids)

    return _fit(finder_logits, _finder_loss, next_batch, steps)


def train_reader(scenes: Sequence[Scene], steps: int) -> Weights:
    """Teaches the reader what the plates of `scenes` say."""
    random = Random("reader")
    with_plates = [scene for scene in scenes if scene.plate]

    def next_batch() -> _Batch:
        chosen = random.choices(with_plates, k=_BATCH_SIZE)
        labels = np.full((_BATCH_SIZE, LONGEST_TEXT), BLANK, np.float32)
        for row, scene in zip(labels, chosen, strict=True):
            row[: len(scene.text)] = [ALPHABET.index(character) for character in scene.text]
        return np.stack([reader_example(scene, random) for scene in chosen]), labels

    return _fit(reader_logits, _reader_loss, next_batch, steps)


def _finder_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    nearness = wanted[..., 0]
    score_loss = tf.nn.sigmoid_cross_entropy_with_logits(nearness, logits[..., 0])
    # Only cells near the centre are asked for the box, and errors count by the plate's size.
    sizes = tf.tile(wanted[..., 3:], (1, 1, 1, 2)) + 0.05
    errors = tf.abs(tf.sigmoid(logits[..., 1:]) - wanted[..., 1:]) / sizes
    share = nearness / (tf.reduce_sum(nearness, (1, 2), keepdims=True) + 1e-6)
    box_loss = share * tf.reduce_sum(errors, -1)
    return tf.reduce_sum(0.15 * score_loss + box_loss) / _BATCH_SIZE


def _reader_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Connectionist temporal classification, which needs no character's position."""
    characters = tf.sparse.from_dense(tf.cast(labels, tf.int32) - BLANK)
    losses = tf.nn.ctc_loss(
        characters.with_values(characters.values + BLANK),
        logits,
        label_length=None,
        logit_length=tf.fill([_BATCH_SIZE], logits.shape[1]),
        logits_time_major=False,
        blank_index=BLANK,
    )
    return tf.reduce_mean(losses)


def _fit(
    network: Network,
    loss_of: Callable[[Tensor, Tensor], Tensor],
    next_batch: Callable[[], _Batch],
    steps: int,
) -> Weights:
    layers = _LearntLayers()
    network(layers, tf.constant(next_batch()[0]))  # Creates the variables.
    variables = layers.trainable()
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, steps - steps // 20, warmup_target=8e-3, warmup_steps=steps // 20
    )
    optimizer = keras.optimizers.AdamW(rate, weight_decay=0.03, beta_2=0.99)

    def descend(inputs: Tensor, wanted: Tensor) -> Tensor:
        with tf.GradientTape() as tape:
            loss = loss_of(network(layers, inputs), wanted)
        optimizer.apply(tape.gradient(loss, variables), variables)
        return loss

    compiled = tf.function(descend, autograph=False)
    losses = []
    for step in range(1, steps + 1):
        losses.append(float(compiled(*next_batch())))
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-500:]):.3f}", flush=True)
    return layers.folded()


class _LearntLayers:
    """Layers with batch normalization, which is folded into the weights afterwards."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._weights: dict[str, Tensor] = {}
        self._biases: dict[str, Tensor] = {}
        self._norms: dict[str, _BatchNorm] = {}

    def linear(
        self,
        name: str,
        shape: tuple[int, ...],
        apply: Callable[[Tensor], Tensor],
        *,
        normalize: bool = True,
    ) -> Tensor:
        is_new = name not in self._weights
        if is_new:
            initial = self._random.normal(0, 0.1 if normalize else 0.02, shape)
            self._weights[name] = keras.Variable(initial, dtype="float32")
        x = apply(self._weights[name].value)
        if is_new:
            self._biases[name] = keras.Variable(np.zeros(x.shape[-1]), dtype="float32")
            if normalize:
                self._norms[name] = _BatchNorm(x.shape[-1])
        bias = self._biases[name].value
        return self._norms[name](x, bias) if normalize else x + bias

    def trainable(self) -> list[Tensor]:
        gains = [norm.gain for norm in self._norms.values()]
        return [*self._weights.values(), *self._biases.values(), *gains]

    def folded(self) -> Weights:
        folded = {}
        for name, variable in self._weights.items():
            weights, bias = variable.numpy(), self._biases[name].numpy()
            folded[name] = (
                self._norms[name].fold(weights, bias) if name in self._norms else (weights, bias)
            )
        return folded


class _BatchNorm:
    _EPSILON = 1e-3
    _UPDATE_RATE = 0.02

    def __init__(self, channels: int) -> None:
        self.gain = keras.Variable(np.ones(channels), dtype="float32")
        self._mean = tf.Variable(tf.zeros(channels))
        self._variance = tf.Variable(tf.ones(channels))

    def __call__(self, x: Tensor, bias: Tensor) -> Tensor:
        y, mean, variance = tf.compat.v1.nn.fused_batch_norm(
            x, self.gain.value, bias, epsilon=self._EPSILON
        )
        self._mean.assign_add(self._UPDATE_RATE * (mean - self._mean))
        self._variance.assign_add(self._UPDATE_RATE * (variance - self._variance))
        return y

    def fold(self, weights: Floats, bias: Floats) -> tuple[Floats, Floats]:
        scale = self.gain.numpy() / np.sqrt(self._variance.numpy() + self._EPSILON)
        # A depthwise filter has its channels last but one; flattening serves both layouts.
        scaled = (weights.reshape(-1, scale.size) * scale).reshape(weights.shape)
        return scaled, bias - self._mean.numpy() * scale
