"""Reads graphs and their weights from disk."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tensorflow as tf
from google.protobuf import message, text_format
from tensorflow.core.protobuf import saved_model_pb2
from tensorflow.python.framework import op_def_registry

from tftrim.convert.graph.nodes import VARIABLE_OPS, Graph, make_node, node_of
from tftrim.convert.graph.tables import Initializers
from tftrim.convert.result import MissingOpsError
from tftrim.errors import TftrimError
from tftrim.load import Format, ModelSource
from tftrim.load.identify import saved_model_file
from tftrim.textfile import read_text

# Old freezing tools left these ops, which need a variable, reading a constant.
_WITHOUT_REFERENCE = {"RefSwitch": "Switch", "AssignAdd": "Add", "AssignSub": "Sub"}
# All that restoring weights takes. The file names what to run, so it is held to this.
_RESTORING_OPS = VARIABLE_OPS | {
    *("Assign", "AssignVariableOp", "Cast", "ConcatV2", "Const", "Identity", "NoOp", "Pack"),
    *("Placeholder", "PlaceholderWithDefault", "Reshape", "Restore", "RestoreSlice", "RestoreV2"),
}


@dataclass(frozen=True)
class StoredGraph:
    graph: Graph
    weights: Path | None = None
    """The prefix of the checkpoint's files."""
    saver: Any = None
    """The `SaverDef`, which says how to restore them."""
    inputs: Mapping[str, str] = field(default_factory=dict)
    """The tensors of a SavedModel's signature, by key."""
    outputs: Mapping[str, str] = field(default_factory=dict)
    initializers: Initializers | None = None

    def read_variables(self, names: Iterable[str]) -> dict[str, Any]:
        """Their saved values, by the name of their node."""
        names = list(names)
        if not names:
            return {}
        if self.weights is None:
            raise TftrimError(
                f"it is not frozen: it has variables, such as '{names[0]}', but not their values. "
                "Give the checkpoint's .meta file or a SavedModel instead."
            )
        try:
            if restoring := self._restoring_graph(names):
                return self._restore(restoring.imported(), names)
            reader = tf.train.load_checkpoint(str(self.weights))
            return {name: reader.get_tensor(name) for name in names}
        except (tf.errors.OpError, IndexError, RuntimeError, ValueError) as error:
            raise TftrimError(
                f"its weights in {self.weights}.* are damaged, or belong to another graph. "
                "Copy all of the checkpoint's files again."
            ) from error

    def _restoring_graph(self, names: list[str]) -> Graph | None:
        """The saver's own way to restore them, which knows the keys that it gave them."""
        if self.saver is None or self.saver.restore_op_name not in self.graph.nodes:
            return None
        graph = self.graph.pruned([self.saver.restore_op_name])
        only_restores = all(node.op in _RESTORING_OPS for node in graph.nodes.values())
        return graph if only_restores and graph.nodes.keys() >= set(names) else None

    def _restore(self, graph: Any, names: list[str]) -> dict[str, Any]:
        with graph.as_default(), tf.compat.v1.Session() as session:
            session.run(
                self.saver.restore_op_name, {self.saver.filename_tensor_name: str(self.weights)}
            )
            values = {name: _value_of(graph.get_operation_by_name(name)) for name in names}
            return dict(session.run(values))


def _value_of(variable: Any) -> Any:
    if variable.type != "VarHandleOp":
        return variable.outputs[0]
    return tf.raw_ops.ReadVariableOp(resource=variable.outputs[0], dtype=variable.get_attr("dtype"))


def read_graph(source: ModelSource) -> StoredGraph:
    """A GraphDef or a checkpoint."""
    if source.format is Format.CHECKPOINT:
        meta = _parse(source.path, tf.compat.v1.MetaGraphDef(), "a checkpoint's graph")
        graph = checked(meta.graph_def)
        initializers = Initializers(graph, source.path.parent)
        weights = source.path.with_suffix("")
        return StoredGraph(graph, weights, meta.saver_def, initializers=initializers)
    if source.format is Format.GRAPH_DEF and _is_saved_model(source.path):
        raise TftrimError(
            "it is a SavedModel's graph, not a frozen one. Name it saved_model.pb, put it back "
            "beside its variables folder, and give the folder that holds both."
        )
    is_text = source.format is Format.TEXT_GRAPH_DEF
    graph = checked(_parse(source.path, tf.compat.v1.GraphDef(), "a GraphDef", is_text))
    if not graph.named(VARIABLE_OPS):
        graph = graph.replacing(
            make_node(
                node.name, _WITHOUT_REFERENCE[node.op], node.input, T=tf.DType(node.attr["T"].type)
            )
            for node in graph.nodes.values()
            if node.op in _WITHOUT_REFERENCE
        )
    return StoredGraph(graph, initializers=Initializers(graph, source.path.parent))


def read_meta_graphs(source: ModelSource) -> list[Any]:
    """The `MetaGraphDef`s of any file that holds graphs, as they were saved."""
    if source.format is Format.CHECKPOINT:
        return [_parse(source.path, tf.compat.v1.MetaGraphDef(), "a checkpoint's graph")]
    file = saved_model_file(source.path) or source.path
    if source.format is Format.SAVED_MODEL or _is_saved_model(file):
        return list(read_saved_model(file).meta_graphs)
    is_text = source.format is Format.TEXT_GRAPH_DEF
    graph_def = _parse(file, tf.compat.v1.GraphDef(), "a GraphDef", is_text)
    return [tf.compat.v1.MetaGraphDef(graph_def=graph_def)]


def read_saved_model(path: Path) -> Any:
    return _parse(path, saved_model_pb2.SavedModel(), "a SavedModel", path.suffix == ".pbtxt")


def _is_saved_model(path: Path) -> bool:
    try:
        return any(meta.graph_def.node for meta in read_saved_model(path).meta_graphs)
    except TftrimError:
        return False


def _parse(path: Path, proto: Any, kind: str, is_text: bool = False) -> Any:
    try:
        if is_text:
            return text_format.Parse(read_text(path), proto)
        proto.ParseFromString(path.read_bytes())
    except text_format.ParseError as error:
        raise TftrimError(f"it is not {kind} in text form: line {str(error)[:200]}") from error
    except message.DecodeError as error:
        raise TftrimError(
            f"it is not {kind}, or is damaged or cut short. Export or download it again."
        ) from error
    return proto


def checked(graph_def: Any) -> Graph:
    graph = Graph.of(graph_def)
    if not graph.nodes:
        raise TftrimError("it holds no graph. Export or download it again.")
    for node in graph.nodes.values():
        for reference in node.input:
            if node_of(reference) not in graph.nodes:
                raise TftrimError(
                    f"its node '{node.name}' reads '{reference}', which is not in the graph. "
                    "The file is cut short; export or download it again."
                )
    return graph


def foreign_ops(graph: Graph) -> set[str]:
    """The ops that TensorFlow itself does not know."""
    functions = {function.signature.name for function in graph.library.function}
    ops = {node.op for node in graph.nodes.values()} - functions
    return {op for op in ops if op_def_registry.get(op) is None}


def require_known_ops(graph: Graph, allowed: Iterable[str] = ()) -> None:
    if foreign := foreign_ops(graph).difference(allowed):
        raise MissingOpsError(sorted(foreign))
