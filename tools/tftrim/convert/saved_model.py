"""SavedModels of TensorFlow 1 and 2."""

import dataclasses
import functools
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.lite.python import util as lite_util

from tftrim.convert.graph.nodes import Graph, data_inputs, node_of
from tftrim.convert.graph.origin import GraphOrigin
from tftrim.convert.graph.precision import can_widen, widen
from tftrim.convert.graph.stored import StoredGraph, checked, read_saved_model
from tftrim.convert.graph.tables import Initializers
from tftrim.convert.origin import Arrays, CutChecker, Origin, Route, choose_shape, quoted, shape_of
from tftrim.convert.restating import restated
from tftrim.convert.saved_folder import SavedFolder, SignatureConverter
from tftrim.convert.signature import DEFAULT_SIGNATURE
from tftrim.errors import TftrimError
from tftrim.load import GraphCut, ModelSource
from tftrim.load.identify import require_weights, saved_model_file

_WRITE = re.compile(r"Assign.*VariableOp|Resource(Sparse)?Apply.*|Resource(Scatter|Strided).*")


def open_saved_model(source: ModelSource, checker: CutChecker) -> Origin:
    model = read_whole(source.path)
    if model.signatures and not source.cut.names:
        return model
    part = model.part_with(source.cut.names)
    could_be_for_others = bool(model.signatures) and source.cut.shared >= set(source.cut.names)
    if could_be_for_others and not any(map(part.may_have, source.cut.names)):
        checker.fit(lambda _: False, ())
        return model
    origin = GraphOrigin(part.as_graph(), checker)
    if could_be_for_others and checker.unknown == set(source.cut.names):
        return model
    if others := [name for name in model.signatures if name not in part.signatures]:
        origin.notes.append(
            f"Of its signatures, only '{part.signatures[0]}' was cut and kept. "
            f"Left out: {quoted(others)}."
        )
    if part.writes_variables:
        origin.notes.append("Its variables are frozen by the cut, and no longer change.")
    origin.notes += model.notes
    return origin


def read_whole(folder: Path) -> "SavedModelOrigin":
    file = saved_model_file(folder)
    assert file is not None
    saved_model = read_saved_model(file)
    meta = _serving_graph(saved_model)
    if any(node.op.startswith(("Variable", "VarHandle")) for node in meta.graph_def.node):
        require_weights(folder / "variables" / "variables", Path("it"))
    names = _signatures(meta)
    if meta.HasField("object_graph_def") and not names:
        raise TftrimError(
            "it has no signature, so nothing says what to run. Save it again with "
            "tf.saved_model.save(model, folder, signatures=...) or model.export(folder)."
        )
    notes = []
    if _serve_repeats_default(meta):
        names.remove("serve")
        notes.append(f"Its signature 'serve' is the same as '{DEFAULT_SIGNATURE}', which is kept.")
    for other in saved_model.meta_graphs:
        if apart := [name for name in _signatures(other) if name not in meta.signature_def]:
            notes.append(
                f"Left out: the signatures {quoted(apart)}, which belong to another of its graphs, "
                f"tagged {quoted(other.meta_info_def.tags)}."
            )
    origin = SavedModelOrigin(SavedFolder(restated(meta, names, folder), folder), names)
    origin.notes += notes
    return origin


class SavedModelOrigin(Origin):
    """Signatures of a SavedModel, which keep their variables and tables."""

    def __init__(self, saved: SavedFolder, signatures: list[str]) -> None:
        super().__init__()
        self._saved, self._meta = saved, saved.meta
        self.signatures = signatures

    def _part(self, signature: str) -> "SavedModelOrigin":
        return SavedModelOrigin(self._saved, [signature])

    def by_signature(self) -> dict[str, Origin]:
        several = self.signatures if len(self.signatures) > 1 else ()
        return {name: self._part(name) for name in several}

    def part_with(self, names: Collection[str]) -> "SavedModelOrigin":
        """The first signature that has all these keys, or else the first of all."""
        having = [
            signature
            for signature in self.signatures
            if set(names) <= {key for side in self._tensors(signature) for key in side}
        ]
        return self._part([*having, *self.signatures][0]) if self.signatures else self

    def selecting(self, signature: str) -> list[str]:
        inputs, outputs = self._tensors(signature)
        for named in ({}, inputs) if self._part(signature)._can_freeze else ():
            if outputs and self.part_with([*named, *outputs]).signatures == [signature]:
                return [*(f"--input {k}" for k in named), *(f"--output {k}" for k in outputs)]
        return []

    def widened(self) -> Origin | None:
        if not can_widen(Graph.of(self._meta.graph_def)):
            return self._frozen().widened() if self._can_freeze else None
        meta = type(self._meta)()
        meta.CopyFrom(self._meta)
        widen(meta)
        origin = SavedModelOrigin(dataclasses.replace(self._saved, meta=meta), self.signatures)
        origin.notes += self.notes
        return origin

    def may_have(self, name: str) -> bool:
        """Whether a cut could name this. It spares inlining a model that no cut is meant for."""
        inputs, outputs = self._tensors(self.signatures[0])
        nodes = {node.name for node in self._meta.graph_def.node}
        return name in inputs | outputs or node_of(name) in nodes or name.partition("/")[0] in nodes

    def routes(self) -> Iterator[Route]:
        for name in self.signatures:
            for key, tensor in sorted(self._meta.signature_def[name].inputs.items()):
                choose_shape(key, None, shape_of(tf.TensorShape(tensor.tensor_shape)))
        make = functools.partial(SignatureConverter, self._saved, self.signatures)
        yield Route(make)
        yield Route(make, single_batch=True)
        if self._can_freeze:
            for route in self._frozen().routes():
                yield dataclasses.replace(route, name=self.signatures[0])

    @property
    def writes_variables(self) -> bool:
        """TensorFlow 1's updates are for training, and those of TensorFlow 2 are meant."""
        graphs = (_needed(self._meta, name) for name in self.signatures)
        ops = (node.op for graph in graphs for node in graph.with_callees(graph.nodes))
        return self._meta.HasField("object_graph_def") and any(map(_WRITE.fullmatch, ops))

    @property
    def _can_freeze(self) -> bool:
        return len(self.signatures) == 1 and not self.writes_variables

    def _frozen(self) -> Origin:
        origin = GraphOrigin(self.as_graph(), CutChecker(GraphCut()))
        origin.notes = list(self.notes)
        return origin

    @functools.cached_property
    def _session(self) -> Any:
        return self._saved.session()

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
        whole, folder = checked(self._meta.graph_def), self._saved.original
        stored = StoredGraph(
            whole,
            folder / "variables" / "variables",
            self._meta.saver_def,
            initializers=Initializers(whole, folder),
        )
        if not self.signatures:
            return stored
        inputs, outputs = self._tensors(self.signatures[0])
        stored = dataclasses.replace(stored, inputs=inputs, outputs=outputs)
        if not self._meta.HasField("object_graph_def"):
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


def _signatures(meta: Any) -> list[str]:
    names = [name for name in meta.signature_def if not name.startswith("__")]
    return sorted(names, key=lambda name: (name != DEFAULT_SIGNATURE, name))


def _needed(meta: Any, signature: str) -> Graph:
    graph = Graph.of(meta.graph_def)
    ends = (node_of(tensor.name) for tensor in meta.signature_def[signature].outputs.values())
    return graph.pruned(filter(graph.nodes.__contains__, ends))


def _serve_repeats_default(meta: Any) -> bool:
    """Keras exports its one function under two names, each with a wrapper that calls it."""
    if not {"serve", DEFAULT_SIGNATURE} <= set(meta.signature_def):
        return False

    def outline(signature: str) -> tuple[set[str], ...]:
        definition, graph = meta.signature_def[signature], _needed(meta, signature)
        calls = [node for node in graph.with_callees(graph.nodes) if "f" in node.attr]
        called = {node.attr["f"].func.name for node in calls}
        captured = set(graph.nodes) - {node.name for node in calls}
        return (
            set(definition.inputs),
            set(definition.outputs),
            {name for name in called if "signature_wrapper" not in name},
            captured - set(graph.named({"Placeholder"})),
        )

    return outline("serve") == outline(DEFAULT_SIGNATURE)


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
