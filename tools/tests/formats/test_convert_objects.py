"""SavedModels, Keras files and quantization, all converted in one call."""

import dataclasses
import shutil

import numpy as np
import pytest
from PIL import Image

from tftrim.convert import ConvertedModel
from tftrim.convert.batch import convert_each
from tftrim.convert.original import open_original
from tftrim.convert.signature import main_signature
from tftrim.inventory import take_inventory
from tftrim.load import Quantization, find_models, parse_cut
from tftrim.tflite.model import read_model

# name: (file, inputs, outputs)
CASES = {
    "tf2": ("tf2", [], []),
    "tf2 fixed": ("tf2", ["a=2x4", "b=2x4"], ["sum"]),
    "tf2 counter": ("counter", [], []),
    "tf1": ("tf1/saved_model.pb", [], []),
    "tf1 inner": ("tf1", [], ["hidden"]),
    "unsigned": ("unsigned", [], []),
    "misplaced": ("misplaced.pb", [], []),
    "keras 3": ("three.keras", [], []),
    "keras 3 h5": ("three.h5", [], []),
    "keras 3 export": ("exported", [], []),
    "keras 3 cut": ("three.keras", ["pooled"], ["hidden"]),
    "keras 3 pair": ("pair.keras", [], []),
    "keras 3 lstm": ("lstm.keras", [], []),
    "keras 3 stateful": ("stateful.keras", [], []),
    "keras 2": ("two.keras", [], []),
    "keras 2 h5": ("two.hdf5", [], []),
    "keras 2 cut": ("two.hdf5", ["pooled"], ["hidden"]),
    "keras 2 lstm": ("lstm2.h5", [], []),
    "fusable lstm": ("fusable", [], []),
    "exported lstm": ("lstm", ["Steps=1x3x2"], []),
    "own layer": ("own.h5", [], []),
    "lambda": ("lambda.keras", [], []),
    "lambda h5": ("lambda.h5", [], []),
    "tf2 again": ("tf2", [], []),
    "keras 3 again": ("three.keras", [], []),
}


@pytest.fixture(scope="module")
def folder(tf, tmp_path_factory):
    import keras
    import tf_keras

    folder = tmp_path_factory.mktemp("modèles sauvés")
    weights = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)

    def spec(name):
        return tf.TensorSpec([None, 4], tf.float32, name)

    module = tf.Module()
    module.weights = tf.Variable(weights)
    serve = tf.function(
        lambda b, c, a: {"sum": (a + 2 * b) @ module.weights, "gap": a - c, "both": b * c},
        input_signature=[spec("b"), spec("c"), spec("a")],
        autograph=False,
    )
    tf.saved_model.save(module, str(folder / "tf2"), serve)
    tf.saved_model.save(module, str(folder / "unsigned"))
    shutil.copy(folder / "tf2/saved_model.pb", folder / "misplaced.pb")
    counter = tf.Module()
    counter.total = tf.Variable(1.0)
    count = tf.function(
        lambda x: x * counter.total.assign_add(1.0), input_signature=[spec("x")], autograph=False
    )
    tf.saved_model.save(counter, str(folder / "counter"), count)

    v1 = tf.compat.v1
    with tf.Graph().as_default(), v1.Session() as session:
        x = v1.placeholder(tf.float32, [None, 4])
        y = tf.tanh(tf.matmul(x, v1.Variable(weights, use_resource=False), name="hidden"))
        session.run(v1.global_variables_initializer())
        v1.saved_model.simple_save(session, str(folder / "tf1"), {"features": x}, {"score": y})

    def classifier(package):
        layers = package.layers
        package.utils.set_random_seed(0)
        return package.Sequential(
            [
                package.Input((8, 8, 3), name="image"),
                layers.DepthwiseConv2D(3),
                layers.BatchNormalization(),
                layers.Conv2D(40, 1, activation="relu"),
                layers.GlobalAveragePooling2D(name="pooled"),
                layers.Dropout(0.5),
                layers.Dense(40, name="hidden"),
                layers.Dense(5, name="scores"),
            ]
        )

    def recurrent(package, batch=None, stateful=False):
        start = package.Input((3, 2), batch_size=batch, name="Steps")
        return package.Model(start, package.layers.LSTM(4, stateful=stateful)(start))

    three, two = classifier(keras), classifier(tf_keras)
    three.save(folder / "three.keras")
    three.save(folder / "three.h5")
    three.export(folder / "exported", verbose=False)
    two.save(folder / "two.keras")
    two.save(folder / "two.hdf5")
    recurrent(keras).save(folder / "lstm.keras")
    recurrent(keras).export(folder / "lstm", verbose=False)
    recurrent(keras, batch=1, stateful=True).save(folder / "stateful.keras")
    recurrent(tf_keras).save(folder / "lstm2.h5")
    recurrent(tf_keras, batch=1).save(folder / "fusable")

    class Halver(keras.layers.Layer):
        def call(self, x):
            return x / 2

    keras.Sequential([keras.Input((4,)), Halver()]).save(folder / "own.h5")
    late, early = keras.Input((4,), name="z"), keras.Input((2,), name="a")
    joined = keras.layers.Concatenate()([late, early])
    heads = {"wide": keras.layers.Dense(5)(joined), "narrow": keras.layers.Dense(1)(joined)}
    keras.Model({"z": late, "a": early}, heads).save(folder / "pair.keras")

    for package, name in (
        (keras, "lambda.keras"),
        (tf_keras, "lambda.h5"),
        (keras, "trusted.keras"),
    ):
        # The layer leaves a file behind whenever its code runs.
        layer = package.layers.Lambda(
            lambda x, mark: (open(mark, "w").close(), x * 2)[1],  # noqa: PTH123
            arguments={"mark": str(folder / f"{name}.ran")},
            output_shape=(4,),
            name="doubler",
        )
        package.Sequential([package.Input((4,)), layer]).save(folder / name)
        (folder / f"{name}.ran").unlink(missing_ok=True)

    # Ends its process as the converter does when one of its checks fails.
    fatal = keras.layers.Lambda(
        lambda x: (__import__("os").write(2, b"LLVM ERROR: no\n"), __import__("os")._exit(134)),
        output_shape=(4,),
    )
    keras.Sequential([keras.Input((4,)), fatal]).save(folder / "fatal.keras")

    generator = np.random.default_rng(1)
    (folder / "photos").mkdir()
    for index in range(6):
        pixels = generator.integers(0, 256, (8, 8, 3), np.uint8)
        Image.fromarray(pixels).save(folder / f"photos/{index}.png")
    np.savez(folder / "abc.npz", **{key: generator.random((9, 4)) for key in "abc"})
    return folder


@pytest.fixture(scope="module")
def results(folder):
    sources = {
        name: find_models([folder / file], parse_cut(inputs, outputs))[0]
        for name, (file, inputs, outputs) in CASES.items()
    }
    both = find_models([folder / "counter", folder / "tf1"], parse_cut(["features=2x4"]))
    sources["cut for another"], sources["cut for this"] = both
    sources["fatal"] = find_models([folder / "fatal.keras"], allow_code=True)[0]
    sources["trusted"] = find_models([folder / "trusted.keras"], allow_code=True)[0]
    for name, model, quantization in (
        ("float16", "keras 3", Quantization("float16")),
        ("dynamic-range", "keras 3", Quantization("dynamic-range")),
        ("int8", "keras 3", Quantization("int8", (folder / "photos",))),
        ("int8 by name", "tf2", Quantization("int8", (folder / "abc.npz",))),
    ):
        sources[name] = dataclasses.replace(sources[model], quantization=quantization)
    return dict(zip(sources, convert_each(list(sources.values())), strict=True))


IMAGE = {"image": (-1, 8, 8, 3)}


@pytest.mark.parametrize(
    ("name", "inputs", "outputs"),
    [
        ("tf2", dict.fromkeys("abc", (-1, 4)), {"sum", "gap", "both"}),
        ("tf2 fixed", dict.fromkeys("ab", (2, 4)), {"sum"}),
        ("tf2 counter", {"x": (-1, 4)}, {"output_0"}),
        ("cut for another", {"x": (-1, 4)}, {"output_0"}),
        ("cut for this", {"features": (2, 4)}, {"score"}),
        ("tf1", {"features": (-1, 4)}, {"score"}),
        ("tf1 inner", {"features": (-1, 4)}, {"hidden"}),
        ("keras 3", IMAGE, {"scores"}),
        ("keras 3 h5", IMAGE, {"scores"}),
        ("keras 3 export", IMAGE, {"output_0"}),
        ("keras 3 cut", {"pooled": (-1, 40)}, {"hidden"}),
        ("keras 3 pair", {"a": (-1, 2), "z": (-1, 4)}, {"narrow", "wide"}),
        ("exported lstm", {"Steps": (1, 3, 2)}, {"output_0"}),
        ("keras 2", IMAGE, {"scores"}),
        ("keras 2 h5", IMAGE, {"scores"}),
        ("keras 2 cut", {"pooled": (-1, 40)}, {"hidden"}),
    ],
)
def test_model_keeps_its_names_and_agrees(results, assert_agrees, name, inputs, outputs):
    assert_agrees(results[name])
    signature = main_signature(results[name].content)
    assert {port.key: port.shape for port in signature.inputs} == inputs
    assert {port.key for port in signature.outputs} == outputs


@pytest.mark.parametrize(
    "name", ["keras 3 lstm", "keras 3 stateful", "keras 2 lstm", "fusable lstm", "trusted"]
)
def test_model_agrees_over_several_steps(results, assert_agrees, name):
    assert_agrees(results[name])


@pytest.mark.parametrize("name", ["tf2", "keras 3"])
def test_bytes_do_not_depend_on_what_was_converted_before(results, name):
    assert results[name].content == results[f"{name} again"].content


def test_export_has_one_copy_of_its_graph(results):
    assert len(read_model(results["keras 3 export"].content, "export").subgraphs) == 1


@pytest.mark.parametrize("name", ["lambda", "lambda h5"])
def test_lambda_is_refused(results, name):
    assert "the Lambda layer 'doubler'" in results[name].describe()
    assert "--allow-code" in results[name].describe()


def test_code_runs_only_where_it_was_allowed(results, folder):
    assert isinstance(results["trusted"], ConvertedModel)
    assert [mark.name for mark in folder.glob("*.ran")] == ["trusted.keras.ran"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("unsigned", "no signature"),
        ("misplaced", "a SavedModel's graph"),
        ("own layer", "layer: 'Halver'. A model with layers of its own"),
        ("fatal", "converter crashed (LLVM ERROR: no)"),
    ],
)
def test_model_that_cannot_serve_is_explained(results, name, words):
    assert words in results[name].describe()


@pytest.mark.parametrize(
    ("name", "op", "types"),
    [
        ("float16", "DEQUANTIZE", ("float16",)),
        ("dynamic-range", "FULLY_CONNECTED", ("float32", "int8")),
        ("int8", "CONV_2D", ("int8", "int8")),
        ("int8 by name", "FULLY_CONNECTED", ("int8", "int8")),
    ],
)
def test_quantization_changes_the_types_and_reports_its_loss(results, name, op, types):
    model = results[name]
    assert isinstance(model, ConvertedModel), model.describe()
    needs = take_inventory({name: model.content}).needs
    assert (op, types) in {(need.op, need.inputs[:2]) for need in needs}
    assert open_original(model) is None
    for loss in model.accuracy.outputs:
        assert 0 < loss.rms_error <= loss.max_error < 0.05 * loss.largest
    assert model.accuracy.describe() in model.remarks


def test_loss_is_measured_against_the_original(results, folder, run_lite):
    photos = sorted(folder.glob("photos/*.png"))
    steps = [[(np.asarray(Image.open(photo))[None] / 255).astype(np.float32)] for photo in photos]
    original = open_original(results["keras 3"])
    errors = np.array([original(step) for step in steps]) - run_lite(results["int8"], *steps)
    accuracy = results["int8"].accuracy
    assert (accuracy.samples, accuracy.calibration) == (6, True)
    assert accuracy.outputs[0].max_error == pytest.approx(np.abs(errors).max(), rel=1e-3)
