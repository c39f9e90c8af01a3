"""SavedModels of TensorFlow 1 and 2."""

import dataclasses
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.lite.python import util as lite_util

from tftrim.convert.graph.nodes import Graph, data_inputs, node_of
from tftrim.convert.graph.origin import GraphOrigin
from tftrim.convert.graph.stored import StoredGraph, checked, read_saved_model
from tftrim.convert.origin import Arrays, CutChecker, Origin, Route, choose_shape, shape_of
from tftrim.convert.signature import DEFAULT_SIGNATURE
from tftrim.errors import TftrimError
from tftrim.load import GraphCut, ModelSource
from tftrim.load.identify import require_weights, saved_model_file


def open_saved_model(source: ModelSource, checker: CutChecker) -> Origin:
    model = SavedModelOrigin(source.path)
    if model.signatures and not source.cut.names:
        return model
    could_be_for_others = bool(model.signatures) and source.cut.shared >= set(source.cut.names)
    if could_be_for_others and not any(map(model.may_have, source.cut.names)):
        checker.fit(lambda _: False, ())
        return model
    origin = GraphOrigin(model.as_graph(), checker)
    if could_be_for_others and checker.unknown == set(source.cut.names):
        return model
    if len(model.signatures) > 1:
        origin.notes.append(f"Of its signatures, only '{model.signatures[0]}' was cut and kept.")
    return origin


class SavedModelOrigin(Origin):
    """A whole SavedModel, which keeps its signatures, variables and tables."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        file = saved_model_file(folder)
        assert file is not None
        self._meta = _serving_graph(read_saved_model(file))
        self._tags = list(self._meta.meta_info_def.tags)
        names = [name for name in self._meta.signature_def if not name.startswith("__")]
        self.signatures = sorted(names, key=lambda name: (name != DEFAULT_SIGNATURE, name))
        if DEFAULT_SIGNATURE in names:
            # Keras 3 exports its one function under two names.
            self.signatures = [name for name in self.signatures if not self._repeats_default(name)]
        self._weights = folder / "variables" / "variables"
        if any(node.op.startswith(("Variable", "VarHandle")) for node in self._meta.graph_def.node):
            require_weights(self._weights, Path("it"))
        if self._is_tensorflow_2 and not self.signatures:
            raise TftrimError(
                "it has no signature, so nothing says what to run. Save it again with "
                "tf.saved_model.save(model, folder, signatures=...) or model.export(folder)."
            )

    @property
    def _is_tensorflow_2(self) -> bool:
        return bool(self._meta.HasField("object_graph_def"))

    def _repeats_default(self, name: str) -> bool:
        own, default = (self._meta.signature_def[key] for key in (name, DEFAULT_SIGNATURE))
        return name == "serve" and (set(own.inputs), set(own.outputs)) == (
            set(default.inputs),
            set(default.outputs),
        )

    def may_have(self, name: str) -> bool:
        """Whether a cut could name this. It spares inlining a model that no cut is meant for."""
        inputs, outputs = self._tensors(self.signatures[0])
        nodes = {node.name for node in self._meta.graph_def.node}
        return name in inputs | outputs or node_of(name) in nodes or name.partition("/")[0] in nodes

    def routes(self) -> Iterator[Route]:
        for name in self.signatures:
            for key, tensor in sorted(self._meta.signature_def[name].inputs.items()):
                choose_shape(key, None, shape_of(tf.TensorShape(tensor.tensor_shape)))
        folder = str(self._folder)
        modern = functools.partial(
            tf.lite.TFLiteConverter.from_saved_model, folder, self.signatures, self._tags
        )
        # This one never rebuilds the Python objects, which fails for many models of Keras 2.
        older = functools.partial(
            tf.compat.v1.lite.TFLiteConverter.from_saved_model,
            folder,
            tag_set=set(self._tags),
            signature_key=self.signatures[0],
        )
        for single_batch in (False, True):
            yield Route(modern, single_batch=single_batch)
            yield Route(older, single_batch=single_batch)
        if len(self.signatures) == 1:
            yield from GraphOrigin(self.as_graph(), CutChecker(GraphCut())).routes()

    @functools.cached_property
    def _session(self) -> Any:
        session = tf.compat.v1.Session(graph=tf.Graph())
        with session.graph.as_default():
            tf.compat.v1.saved_model.load(
                session, self._tags, str(self._folder), clear_devices=True
            )
        return session

    def _tensors(self, signature: str) -> tuple[dict[str, str], dict[str, str]]:
        definition = self._meta.signature_def[signature]
        return (
            {key: tensor.name for key, tensor in sorted(definition.inputs.items())},
            {key: tensor.name for key, tensor in sorted(definition.outputs.items())},
        )

    def run(self, signature: str, inputs: Arrays) -> Arrays:
        feeds, fetches = self._tensors(
            signature if signature in self.signatures else self.signatures[0]
        )
        return dict(self._session.run(fetches, {feeds[key]: inputs[key] for key in inputs}))

    def as_graph(self) -> StoredGraph:
        """Its first signature as a plain graph, in which every node has a name to cut at."""
        stored = StoredGraph(checked(self._meta.graph_def), self._weights, self._meta.saver_def)
        if not self.signatures:
            return stored
        inputs, outputs = self._tensors(self.signatures[0])
        stored = dataclasses.replace(stored, inputs=inputs, outputs=outputs)
        if not self._is_tensorflow_2:
            return stored
        tensor = self._session.graph.get_tensor_by_name
        with self._session.graph.as_default():
            inlined = lite_util.freeze_graph(
                self._session, [*map(tensor, inputs.values())], [*map(tensor, outputs.values())]
            )
        # Inlining bundles a call's results, which would make each depend on all.
        graph = Graph.of(inlined)
        apart = {
            f"{name}:{index}": tensor
            for name in graph.named({"IdentityN"})
            for index, tensor in enumerate(data_inputs(graph.nodes[name]))
        }
        outputs = {key: apart.get(tensor, tensor) for key, tensor in outputs.items()}
        return dataclasses.replace(stored, graph=graph.redirecting(apart), outputs=outputs)


def _serving_graph(saved_model: Any) -> Any:
    graphs = saved_model.meta_graphs
    if not graphs:
        raise TftrimError(
            "its saved_model.pb is not a SavedModel. If that is a frozen graph, rename the file."
        )
    # The plainest that serves: {serve} before {serve, gpu}, and both before {train}.
    return min(
        graphs,
        key=lambda meta: ("serve" not in meta.meta_info_def.tags, len(meta.meta_info_def.tags)),
    )
