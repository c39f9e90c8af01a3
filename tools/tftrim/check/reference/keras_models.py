"""Makes a model of `keras.applications` whose seeded weights carry the input to the output."""

import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np

from tftrim.check.data import seeded
from tftrim.check.reference.converted import convert_function
from tftrim.check.reference.patterns import pattern
from tftrim.check.suite.spec import ModelCase
from tftrim.check.suite.words import spelled
from tftrim.convert.original import Original

_SAMPLES = 8
_USUAL_SIDE = 224


@dataclass(frozen=True)
class Application:
    content: bytes
    original: Original | None
    input_range: tuple[float, float]


def make_application(case: ModelCase) -> Application:
    import keras
    import tensorflow as tf

    name = spelled(
        "Keras model", case.keras, (n for n in dir(keras.applications) if n[0].isupper())
    )
    random = seeded(name)
    keras.backend.clear_session()
    keras.utils.set_random_seed(int(random.integers(2**31)))
    model = _build(getattr(keras.applications, name), case)

    takes_pixels = any(isinstance(layer, keras.layers.Rescaling) for layer in model.layers)
    low, high = (0.0, 255.0) if takes_pixels else (-1.0, 1.0)
    shape = (1, *(size or _USUAL_SIDE for size in model.input_shape[1:]))
    samples = [
        np.asarray(low + (high - low) * pattern(turn, shape, random), np.float32)
        for turn in range(_SAMPLES)
    ]
    _bring_to_life(model, np.concatenate(samples), random)

    def infer(image: Any) -> Any:
        return model(image, training=False)

    signature = [tf.TensorSpec(shape, tf.float32, "image")]
    content = convert_function(infer, signature, case.quantize, [[sample] for sample in samples])
    original: Original = lambda inputs, signature=None: [np.asarray(infer(inputs[0]))]  # noqa: E731
    return Application(content, None if case.quantize else original, (low, high))


def _build(constructor: Any, case: ModelCase) -> Any:
    parameters = inspect.signature(constructor).parameters
    given = {spelled("argument", key, parameters): value for key, value in case.arguments.items()}
    if given.get("weights") is not None:
        raise ValueError("'weights' would be downloaded. Leave it out, or use 'path'.")
    # A softmax over untrained classes is nearly flat, and would hide errors.
    logits = {"classifier_activation": None} if "classifier_activation" in parameters else {}
    return constructor(**{**logits, **given, "weights": None})


def _bring_to_life(model: Any, batch: Any, random: np.random.Generator) -> None:
    """A new network has zero biases, and its signal fades with depth unless it is normalized."""
    import keras

    for weight in model.trainable_weights:
        if weight.name in ("bias", "beta"):
            weight.assign(random.uniform(-0.1, 0.5, weight.shape))
        elif weight.name == "gamma":
            weight.assign(random.uniform(0.5, 1.0, weight.shape))
    for layer in model.layers:
        if isinstance(layer, keras.layers.BatchNormalization):
            layer.momentum = 0.0
        elif isinstance(layer, keras.layers.Dropout):
            layer.rate = 0.0
    model(batch, training=True)
