"""Keras models, each loaded by the major version of Keras that saved it."""

import atexit
import copy
import dataclasses
import functools
import importlib
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.python.framework import convert_to_constants

from tftrim.convert.causes import summarize
from tftrim.convert.graph.nodes import Graph
from tftrim.convert.graph.origin import GraphOrigin
from tftrim.convert.graph.stored import StoredGraph
from tftrim.convert.graph.tables import Initializers, Table
from tftrim.convert.origin import (
    Arrays,
    CutChecker,
    Origin,
    Route,
    choose_shape,
    has_open_batch,
    listed,
    shape_of,
    tensorflow_shape,
)
from tftrim.convert.saved_model import read_whole
from tftrim.errors import TftrimError
from tftrim.load import Format, GraphCut, ModelSource
from tftrim.load.keras_file import read_keras_file


class KerasOrigin(Origin):
    """Its inputs and outputs go by the names of layers."""

    def __init__(self, source: ModelSource, checker: CutChecker) -> None:
        super().__init__()
        keras, whole = _load(source)
        starts = {_layer_name(tensor): tensor for tensor in getattr(whole, "inputs", None) or ()}
        if not starts:
            raise TftrimError(
                "it does not say what its inputs are. Start the model with keras.Input, or give "
                "the folder that model.export() writes."
            )
        layers = {layer.name: layer for layer in whole.layers}
        names = [*starts, *layers]
        cut = checker.fit(names.__contains__, names)
        inner = [name for name in cut.inputs if name not in starts]
        self._model, self._folder = whole, source.path.parent
        if inner or cut.outputs:
            starts |= {name: _output_of(layers[name]) for name in inner}
            ends = [starts[n] if n in starts else _output_of(layers[n]) for n in cut.outputs]
            ends = tf.nest.flatten(ends or whole.outputs)
            starts = _needed(starts, ends)
            self._model = keras.Model(list(starts.values()), ends)
        self._types = {name: tf.as_dtype(tensor.dtype) for name, tensor in starts.items()}
        self._shapes = {
            name: choose_shape(name, cut.inputs.get(name), shape_of(tf.TensorShape(tensor.shape)))
            for name, tensor in starts.items()
        }
        self._is_stateful = any(getattr(each, "stateful", 0) for each in whole._flatten_layers())
        found = (getattr(each, "lookup_table", None) for each in self._model._flatten_layers())
        self._tables: list[Any] = [table for table in found if hasattr(table, "export")]
        self._is_widened = False

    def _call(self, *arrays: Any) -> dict[str, Any]:
        """The outputs by name, in the model's order."""
        model = self._model
        # Keras 3 and Keras 2 keep the nesting of the inputs under different names.
        nesting = getattr(model, "_inputs_struct", getattr(model, "_nested_inputs", None))
        inputs = arrays[0] if nesting is None else tf.nest.pack_sequence_as(nesting, arrays)
        results = model(inputs, training=False)
        if isinstance(results, Mapping) and not any(map(tf.nest.is_nested, results.values())):
            return {key: results[key] for key in sorted(results)}
        names = [_layer_name(tensor) for tensor in model.outputs]
        keys = [n if names.count(n) == 1 else f"{n}_{index}" for index, n in enumerate(names)]
        return dict(zip(keys, tf.nest.flatten(results), strict=True))

    def _specs(self, single_batch: bool) -> list[Any]:
        return [
            tf.TensorSpec(tensorflow_shape(shape, single_batch), self._types[name], name)
            for name, shape in self._shapes.items()
        ]

    def routes(self) -> Iterator[Route]:
        yield self._route(single_batch=False)
        if any(map(has_open_batch, self._shapes.values())):
            yield self._route(single_batch=True)

    def _route(self, single_batch: bool) -> Route:
        if self._is_stateful:
            function, owner = self._with_owner(single_batch)
            make = functools.partial(
                tf.lite.TFLiteConverter.from_concrete_functions, [function], owner
            )
            return Route(make, None, single_batch)
        if self._tables or self._is_widened:
            route = next(self._frozen(single_batch).routes())
            return dataclasses.replace(route, single_batch=single_batch)
        function, keys = self._traced(single_batch)
        make = functools.partial(tf.lite.TFLiteConverter.from_concrete_functions, [function])
        return Route(make, (list(self._shapes), keys), single_batch)

    def _traced(self, single_batch: bool) -> tuple[Any, list[str]]:
        """A function that gives a list, and the keys of its outputs."""
        keys: list[str] = []

        def flat_call(*arrays: Any) -> list[Any]:
            outputs = self._call(*arrays)
            keys[:] = outputs
            return list(outputs.values())

        function = tf.function(flat_call, autograph=False)
        return function.get_concrete_function(*self._specs(single_batch)), keys

    def _with_owner(self, single_batch: bool) -> tuple[Any, Any]:
        """Without an owner the converter freezes every variable, which state must not be."""
        function = tf.function(self._call, autograph=False).get_concrete_function(
            *self._specs(single_batch)
        )
        owner = tf.Module()
        owner.state = list(function.variables)
        owner.tables = self._tables
        return function, owner

    def _frozen(self, single_batch: bool) -> Origin:
        """As a plain graph, which has the contents of its tables."""
        function, keys = self._traced(single_batch)
        frozen, graph_def = convert_to_constants.convert_variables_to_constants_v2_as_graph(
            function, lower_control_flow=False
        )
        graph = Graph.of(graph_def)
        tables = {id(table.resource_handle): table for table in self._tables}
        for handle, stand_in in function.graph.captures:
            if id(handle) in tables:
                table = Table.exported(*tables[id(handle)].export())
                graph = graph.replacing(table.filled_at(stand_in.op.name))
        stored = StoredGraph(
            graph,
            inputs={
                key: each.name for key, each in zip(self._shapes, function.inputs, strict=False)
            },
            outputs={key: each.name for key, each in zip(keys, frozen.outputs, strict=True)},
            initializers=Initializers(graph, self._folder),
        )
        return GraphOrigin(stored, CutChecker(GraphCut()), self._is_widened)

    def widened(self) -> Origin | None:
        if self._is_stateful:
            function, owner = self._with_owner(single_batch=True)
            folder = Path(tempfile.mkdtemp())
            atexit.register(shutil.rmtree, folder)
            tf.saved_model.save(owner, str(folder), function)
            return read_whole(folder).widened()
        if self._frozen(single_batch=False).widened() is None:
            return None
        wide = copy.copy(self)
        wide._is_widened = True
        return wide

    @functools.cached_property
    def _reference(self) -> Origin:
        return self._frozen(single_batch=False)

    def run(self, signature: str, inputs: Arrays) -> Arrays:
        if self._is_widened:
            return self._reference.run(signature, inputs)
        # A signature that TensorFlow wrote itself has its keys in lower case.
        arrays = [inputs[name if name in inputs else name.lower()] for name in self._shapes]
        outputs = self._call(*map(tf.convert_to_tensor, arrays))
        return {key: tensor.numpy() for key, tensor in outputs.items()}


def _load(source: ModelSource) -> tuple[Any, Any]:
    """The Keras package that reads the file, and the model."""
    file = read_keras_file(source.path, source.format)
    if file.code and not source.allow_code:
        raise TftrimError(
            f"loading it would run Python code that it holds or names, in {listed(file.code)}. "
            "If you trust the file, pass --allow-code; or give it as a SavedModel."
        )
    keras = importlib.import_module("keras" if file.major_version >= 3 else "tf_keras")
    suffix = ".keras" if source.format is Format.KERAS else ".h5"
    with tempfile.TemporaryDirectory() as folder:
        path = source.path
        if path.suffix != suffix:  # Keras goes by the suffix.
            path = Path(shutil.copy(path, Path(folder) / f"model{suffix}"))
        try:
            return keras, keras.models.load_model(
                str(path), compile=False, safe_mode=not source.allow_code
            )
        except Exception as error:  # Keras raises every kind.
            cause = summarize(error).partition(". ")[0].rstrip(".")
            raise TftrimError(
                f"Keras {file.major_version} cannot load it: {cause}. A model with "
                "layers of its own must be given as a SavedModel: see model.export()."
            ) from error


def _layer_name(tensor: Any) -> str:
    return str(tensor._keras_history[0].name)


def _output_of(layer: Any) -> Any:
    """A layer of a loaded Sequential model has been called several times; the last call counts."""
    node = layer._inbound_nodes[-1]
    return tf.nest.flatten(node.outputs)[0]


def _needed(starts: Mapping[str, Any], ends: list[Any]) -> dict[str, Any]:
    """The starts at which the paths back from `ends` stop."""
    names = {id(tensor): name for name, tensor in starts.items()}
    seen: set[int] = set()
    pending = list(ends)
    while pending:
        tensor = pending.pop()
        if id(tensor) in seen:
            continue
        seen.add(id(tensor))
        if id(tensor) not in names and hasattr(tensor, "_keras_history"):
            layer, call, _ = tensor._keras_history
            node = layer._inbound_nodes[call]
            pending += getattr(node, "keras_inputs", None) or tf.nest.flatten(node.input_tensors)
    return {name: tensor for name, tensor in starts.items() if id(tensor) in seen}
