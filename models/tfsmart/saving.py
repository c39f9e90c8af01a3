"""Saves the trained networks in TensorFlow 1's two formats."""

from collections.abc import Callable
from pathlib import Path

import tensorflow as tf

from .examples import FINDER_SIZE, READER_SIZE
from .networks import Tensor, finder_logits, reader_logits
from .training import Weights


def save_finder(weights: Weights, folder: Path) -> None:
    """Writes a frozen GraphDef that leads from `view` to `boxes`."""
    with tf.Graph().as_default() as graph:
        logits = finder_logits(_GivenLayers(weights, tf.constant), _input("view", FINDER_SIZE))
        tf.sigmoid(logits, name="boxes")
    content = graph.as_graph_def().SerializeToString(deterministic=True)
    (folder / "plate_finder.pb").write_bytes(content)


def save_reader(weights: Weights, folder: Path) -> None:
    """Writes a checkpoint that leads from `plate` to `characters`."""
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        logits = reader_logits(_GivenLayers(weights, _empty_variable), _input("plate", READER_SIZE))
        tf.nn.softmax(logits, name="characters")
        saver = tf.compat.v1.train.Saver()
        prefix = folder / "plate_reader.ckpt"
        saver.export_meta_graph(f"{prefix}.meta")

        # Assigned only now, or the .meta file would hold the weights a second time.
        variables = {variable.op.name: variable for variable in tf.compat.v1.global_variables()}
        for name, (kernel, bias) in weights.items():
            session.run(variables[f"{name}/weights"].assign(kernel))
            session.run(variables[f"{name}/bias"].assign(bias))
        saver.save(session, str(prefix), write_meta_graph=False, write_state=False)


def _input(name: str, size: tuple[int, int]) -> Tensor:
    width, height = size
    return tf.compat.v1.placeholder(tf.float32, (1, height, width, 1), name=name)


def _empty_variable(like: Tensor, name: str) -> Tensor:
    return tf.Variable(tf.zeros(like.shape), name=name)


class _GivenLayers:
    """Layers whose weights are known, held as constants or as variables."""

    def __init__(self, weights: Weights, hold: Callable[..., Tensor]) -> None:
        self._weights = weights
        self._hold = hold

    def linear(
        self,
        name: str,
        shape: tuple[int, ...],
        apply: Callable[[Tensor], Tensor],
        *,
        normalize: bool = True,
    ) -> Tensor:
        weights, bias = self._weights[name]
        with tf.name_scope(name):
            product = apply(self._hold(weights, name="weights"))
            return tf.nn.bias_add(product, self._hold(bias, name="bias"))
