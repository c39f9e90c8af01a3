"""Walking and editing a GraphDef, which need not be one that TensorFlow can import."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

import tensorflow as tf

Node = Any
"""A `NodeDef`."""

VARIABLE_OPS = frozenset({"Variable", "VariableV2", "VarHandleOp"})
PLACEHOLDER_OPS = frozenset({"Placeholder", "PlaceholderV2"})
# Each output of these is an input to the model: they are where a training pipeline ends.
FEED_OPS = PLACEHOLDER_OPS | {
    "IteratorGetNext",
    "IteratorGetNextSync",
    "QueueDequeue",
    "QueueDequeueMany",
    "QueueDequeueManyV2",
    "QueueDequeueUpToV2",
    "QueueDequeueV2",
}


def node_of(reference: str) -> str:
    """`a` for `a`, `a:1` and the control input `^a`."""
    return reference.removeprefix("^").partition(":")[0]


def tensor_of(reference: str) -> str:
    """The one spelling of a tensor's name: `a:0` for `a`."""
    return reference if ":" in reference else f"{reference}:0"


def short_name(tensor: str) -> str:
    return tensor.removesuffix(":0")


def data_inputs(node: Node) -> list[str]:
    return [tensor_of(reference) for reference in node.input if not reference.startswith("^")]


def make_node(name: str, op: str, inputs: Iterable[str] = (), **attributes: Any) -> Node:
    values = {key: _attribute(value) for key, value in attributes.items()}
    return tf.compat.v1.NodeDef(name=name, op=op, input=list(inputs), attr=values)


def make_constant(name: str, value: Any, dtype: Any, inputs: Iterable[str] = ()) -> Node:
    return make_node(name, "Const", inputs, dtype=dtype, value=tf.make_tensor_proto(value, dtype))


def _attribute(value: Any) -> Any:
    if isinstance(value, str):
        return tf.compat.v1.AttrValue(s=value.encode())
    if isinstance(value, tf.DType):
        return tf.compat.v1.AttrValue(type=value.as_datatype_enum)
    if isinstance(value, tf.TensorShape):
        return tf.compat.v1.AttrValue(shape=value.as_proto())
    return tf.compat.v1.AttrValue(tensor=value)


def rewired(node: Node, inputs: Iterable[str]) -> Node:
    inputs = list(inputs)
    if inputs == list(node.input):
        return node
    return tf.compat.v1.NodeDef(name=node.name, op=node.op, input=inputs, attr=node.attr)


def reach(start: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    found = set(start)
    pending = list(found)
    while pending:
        fresh = set(neighbours(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found


class Graph:
    """Nodes by name, in the file's order. Edits return a new graph."""

    def __init__(self, nodes: Iterable[Node], library: Any, versions: Any) -> None:
        self.nodes: dict[str, Node] = {node.name: node for node in nodes}
        self.library = library
        self._versions = versions
        self.consumers: dict[str, list[str]] = defaultdict(list)
        """The nodes that read each node's data."""
        for node in self.nodes.values():
            for tensor in data_inputs(node):
                self.consumers[node_of(tensor)].append(node.name)

    @classmethod
    def of(cls, graph_def: Any) -> "Graph":
        return cls(graph_def.node, graph_def.library, graph_def.versions)

    def with_nodes(self, nodes: Iterable[Node]) -> "Graph":
        return Graph(nodes, self.library, self._versions)

    def replacing(self, nodes: Iterable[Node]) -> "Graph":
        """With these nodes added, each in the place of any that has its name."""
        return self.with_nodes([*self.nodes.values(), *nodes])

    def redirecting(self, tensors: Mapping[str, str]) -> "Graph":
        """With every reader of a key reading its value instead."""
        return self.with_nodes(
            rewired(node, (tensors.get(tensor_of(name), name) for name in node.input))
            for node in self.nodes.values()
        )

    def rewriting(self, rewrite: Callable[[Node, bool], list[Node]]) -> "Graph":
        """With each node replaced, also in functions. `rewrite` is told if it is in one."""
        library = type(self.library)()
        library.CopyFrom(self.library)
        for old, new in zip(self.library.function, library.function, strict=True):
            del new.node_def[:]
            new.node_def.extend(each for node in old.node_def for each in rewrite(node, True))
        nodes = (each for node in self.nodes.values() for each in rewrite(node, False))
        return Graph(nodes, library, self._versions)

    def with_callees(self, names: Iterable[str]) -> Iterator[Node]:
        """These nodes, and those of the functions that they call, at any depth."""
        functions = {each.signature.name: each.node_def for each in self.library.function}
        pending = [self.nodes[name] for name in names]
        while pending:
            node = pending.pop()
            yield node
            named = (
                each for value in node.attr.values() for each in (value.func, *value.list.func)
            )
            for name in (node.op, *(each.name for each in named)):
                pending += functions.pop(name, ())

    def producer(self, reference: str) -> Node:
        return self.nodes[node_of(reference)]

    def named(self, ops: Collection[str]) -> list[str]:
        return [name for name, node in self.nodes.items() if node.op in ops]

    def descendants(self, names: Iterable[str]) -> set[str]:
        """Them, and all that their data flows into."""
        return reach(names, lambda name: self.consumers.get(name, ()))

    def pruned(self, references: Iterable[str]) -> "Graph":
        """Only what computing these needs."""
        needed = reach(map(node_of, references), lambda name: map(node_of, self.nodes[name].input))
        return self.with_nodes(node for node in self.nodes.values() if node.name in needed)

    def to_def(self) -> Any:
        graph_def = tf.compat.v1.GraphDef(node=self.nodes.values(), versions=self._versions)
        graph_def.library.CopyFrom(self.library)
        for node in graph_def.node:
            # Placement is for the training machine, and recorded shapes are for the old inputs.
            node.device = ""
            for stale in ("_class", "_output_shapes"):
                node.attr.pop(stale, None)
        return graph_def

    def imported(self) -> Any:
        """As a `tf.Graph`."""
        with tf.Graph().as_default() as graph:
            tf.import_graph_def(self.to_def(), name="")
        return graph

    def session(self) -> Any:
        return tf.compat.v1.Session(graph=self.imported())
