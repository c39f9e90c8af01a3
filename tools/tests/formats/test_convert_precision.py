"""Models of mixed precision convert, and answer as their weights do in float32."""

import numpy as np
import pytest

from tftrim.convert import ConvertedModel
from tftrim.convert.batch import convert_each
from tftrim.convert.original import open_original
from tftrim.load import find_models

STEPS = np.random.default_rng(0).normal(size=(1, 6, 4)).astype(np.float32)
# name: (the version of Keras, the policy, the layers)
MODELS = {
    "a.keras": (3, "mixed_float16", "convolution"),
    "b.h5": (3, "mixed_bfloat16", "convolution"),
    "c": (3, "mixed_float16", "convolution"),
    "d.keras": (2, "mixed_bfloat16", "convolution"),
    "e.h5": (2, "mixed_float16", "convolution"),
    "f": (2, "mixed_bfloat16", "convolution"),
    "g.keras": (3, "mixed_float16", "loop"),
    "h.h5": (2, "mixed_float16", "loop"),
    "i.keras": (3, "mixed_float16", "state"),
    "j.keras": (3, "float16", "dense"),
    "k": (3, "float16", "dense"),
    "l.keras": (3, "mixed_float16", "dense"),
    "m.keras": (3, "mixed_bfloat16", "dense"),
}


def build(package, policy, kind):
    layers = package.layers
    package.mixed_precision.set_global_policy(policy)
    try:
        stack = {
            "convolution": lambda: [
                layers.Conv1D(3, 3, activation="relu"),
                layers.BatchNormalization(),
            ],
            "loop": lambda: [layers.LSTM(3)],
            "state": lambda: [layers.SimpleRNN(3, stateful=True)],
            "dense": lambda: [layers.Flatten()],
        }[kind]()
        start = package.Input((6, 4), batch_size=1 if kind == "state" else None)
        return package.Sequential([start, *stack, layers.Dense(2, use_bias=kind != "dense")])
    finally:
        package.mixed_precision.set_global_policy("float32")


@pytest.fixture(scope="module")
def results(tf, tmp_path_factory):
    """Each converted model, with two answers of the same weights in a float32 model."""
    import keras
    import tf_keras

    folder, answers = tmp_path_factory.mktemp("precision"), []
    for name, (version, policy, kind) in MODELS.items():
        package = keras if version == 3 else tf_keras
        package.utils.set_random_seed(0)
        mixed, plain = build(package, policy, kind), build(package, "float32", kind)
        plain.set_weights(mixed.get_weights())
        answers.append([np.asarray(plain(STEPS)) for _ in range(2)])
        if "." in name:
            mixed.save(folder / name)
        else:
            tf.saved_model.save(mixed, str(folder / name))
    converted = convert_each([find_models([folder / name])[0] for name in MODELS])
    return dict(zip(MODELS, zip(converted, answers, strict=True), strict=True))


@pytest.mark.parametrize("name", MODELS)
def test_model_computes_in_float32_and_says_so(results, run_lite, name):
    model, expected = results[name]
    assert isinstance(model, ConvertedModel), model.describe()
    assert "computes in float32" in " ".join(model.notes)
    original = open_original(model)
    for answers in (run_lite(model, [STEPS], [STEPS]), [original([STEPS]) for _ in expected]):
        np.testing.assert_allclose([outputs[0] for outputs in answers], expected, atol=1e-5)
