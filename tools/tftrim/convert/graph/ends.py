"""Infers a graph's outputs and the shapes of its inputs, where it leaves no doubt."""

import re
from collections.abc import Collection, Iterable

from tftrim.convert.graph.nodes import (
    FEED_OPS,
    VARIABLE_OPS,
    Graph,
    Node,
    data_inputs,
    node_of,
    reach,
)
from tftrim.convert.origin import listed
from tftrim.errors import TftrimError
from tftrim.load.source import Shape

_TRAINING_OP = re.compile(r"(Resource)?(Sparse)?Apply[A-Z].*|.*CrossEntropyWithLogits|CTCLoss.*")
_SIDE_EFFECT = re.compile(
    r"Assign.*|.*Summary.*|(Save|Restore|Merge)(V2|Slices?|V2Checkpoints)|Assert|NoOp|Print.*"
    r"|.*Iterator(V2|ToStringHandle|FromStringHandle.*)?|.*Dataset.*|QueueEnqueue.*|Stack(Push|Pop).*"
)
_GRADIENT_SCOPE = re.compile(r"(.*/)?(gradients|gradient_tape)(_\d+)?/")
# Building a graph leaves these unread, and they are never its result.
_LEFTOVERS = FEED_OPS | {"Exit", "Rank", "Shape", "ShapeN", "Size", "Switch", "TensorArraySizeV3"}
_SHAPE_OPS = frozenset({"Rank", "Shape", "ShapeN", "Size"})
# An input that joins the model in one of these is a feature, such as a residual, and no label.
_JOINS = frozenset({"Add", "AddN", "AddV2", "Concat", "ConcatV2"})
_SCALAR_READERS = frozenset(
    {"DecodeBmp", "DecodeGif", "DecodeImage", "DecodeJpeg", "DecodePng", "DecodeWav", "ReadFile"}
)
_SHAPE_KEEPERS = frozenset({"Cast", "Identity"})


def infer_outputs(graph: Graph, cuts: Collection[str]) -> list[str]:
    """`cuts` are the nodes that the user made inputs."""
    feeds = [*cuts, *graph.named(FEED_OPS | {"PlaceholderWithDefault"})]
    forward = _forward_nodes(graph, feeds)
    if not any(_TRAINING_OP.fullmatch(node.op) for node in graph.nodes.values()):
        if ends := _ends(graph, forward):
            return ends
        raise TftrimError(
            "none of its nodes depends on an input. Say where it starts and ends with "
            "--input NAME=SHAPE and --output NAME."
        )
    candidates = _predictions(graph, forward)
    if len(candidates) == 1:
        return candidates
    described = [f"{name} ({graph.nodes[name].op})" for name in candidates or _ends(graph, forward)]
    raise TftrimError(
        "it is a training graph, and its outputs are not clear. Name them with --output NAME. "
        f"The candidates are: {listed(described)}."
    )


def _forward_nodes(graph: Graph, feeds: Iterable[str]) -> set[str]:
    """What is computed from the inputs, without gradients, updates, saving and logging."""

    def readers(name: str) -> list[str]:
        return [
            reader
            for reader in graph.consumers.get(name, ())
            if not _SIDE_EFFECT.fullmatch(graph.nodes[reader].op)
            and not _GRADIENT_SCOPE.match(reader)
            and "Apply" not in graph.nodes[reader].op
        ]

    # A saver's file name is a placeholder too.
    savers = graph.named({"RestoreV2", "SaveV2"})
    saving = graph.pruned(graph.nodes[name].input[0] for name in savers).nodes
    return reach((feed for feed in feeds if feed not in saving), readers) - set(saving)


def _ends(graph: Graph, among: set[str]) -> list[str]:
    """The nodes of `among` whose values nothing in it reads."""
    return [
        name
        for name, node in graph.nodes.items()
        if name in among
        and not among.intersection(graph.consumers.get(name, ()))
        and not _is_leftover(graph, node)
        and not _only_has_effects(graph, name)
    ]


def _is_leftover(graph: Graph, node: Node) -> bool:
    if node.op == "Identity":
        return graph.producer(node.input[0]).op in ("Switch", "PlaceholderWithDefault")
    return node.op in _LEFTOVERS or node.op == "PlaceholderWithDefault"


def _only_has_effects(graph: Graph, name: str) -> bool:
    """True of an assertion's condition or a moving average's update, but not of a logged result."""
    readers = [graph.nodes[reader].op for reader in graph.consumers.get(name, ())]
    return bool(readers) and all(op.startswith(("Assert", "Assign")) for op in readers)


def _predictions(graph: Graph, forward: set[str]) -> list[str]:
    """What a training graph computes from its weights without its labels."""
    weights = graph.descendants(graph.named(VARIABLE_OPS))
    model = forward & weights
    labelled = _labelled(graph, forward, model) & forward
    unlabelled = model - labelled - _shapes_only(graph, model - labelled)
    # What leads only to a summary is neither compared with a label nor left to be fetched.
    results = [
        name
        for name in unlabelled
        if not _is_statistic(graph, name)
        and (not graph.consumers[name] or labelled.intersection(graph.consumers[name]))
    ]
    ends = _ends(graph, unlabelled.intersection(graph.pruned(results).nodes))
    # A result that nothing reads was put there to be fetched.
    unread = [name for name in ends if not graph.consumers.get(name)]
    return unread if len(unread) == 1 else ends


def _labelled(graph: Graph, forward: set[str], model: set[str]) -> set[str]:
    """The nodes that depend on a label: an input that meets the model only to be compared."""
    labelled: set[str] = set()
    feeds = set(graph.named(FEED_OPS))
    readers: dict[str, list[str]] = {}
    for name in forward:
        for tensor in data_inputs(graph.nodes[name]):
            if node_of(tensor) in feeds:
                readers.setdefault(tensor, []).append(name)
    for first in readers.values():
        reached = reach(
            first, lambda name: () if name in model else forward & set(graph.consumers[name])
        )
        meetings = [graph.nodes[name] for name in reached & model]
        if meetings and all(_compares(graph, node, forward, model) for node in meetings):
            labelled |= graph.descendants(first)
    return labelled


def _compares(graph: Graph, node: Node, forward: set[str], model: set[str]) -> bool:
    """Whether `node` holds an input against the model's result, and no layer follows."""
    if node.op in _JOINS:
        return False
    return not any(
        graph.nodes[name].op.startswith(("Conv", "MatMul", "BatchMatMul", "Depthwise", "BiasAdd"))
        for name in graph.descendants([node.name]) & forward & model
    )


def _shapes_only(graph: Graph, among: set[str]) -> set[str]:
    """The nodes that know no more of the model's values than their shapes."""
    shapes = {name for name in among if graph.nodes[name].op in _SHAPE_OPS}
    roots = [
        name
        for name in among - shapes
        if not any(node_of(tensor) in among for tensor in data_inputs(graph.nodes[name]))
    ]
    return among - reach(roots, lambda name: (among - shapes) & set(graph.consumers[name]))


def _is_statistic(graph: Graph, name: str) -> bool:
    """A scalar, such as a layer's mean or a penalty on it, is no prediction."""
    recorded = graph.nodes[name].attr.get("_output_shapes")
    shapes = recorded.list.shape if recorded else ()
    return bool(shapes) and all(not shape.unknown_rank and not shape.dim for shape in shapes)


def implied_shape(graph: Graph, tensor: str) -> Shape | None:
    """The shape that an input must have for the ops that read it."""
    for name in graph.consumers.get(node_of(tensor), ()):
        node = graph.nodes[name]
        operands = data_inputs(node)
        if operands[0] != tensor:
            continue
        if node.op in _SCALAR_READERS:
            return ()
        if node.op in _SHAPE_KEEPERS and (shape := implied_shape(graph, f"{name}:0")) is not None:
            return shape
        weights = _stored_shape(graph, operands[-1])
        if node.op == "MatMul" and len(weights) == 2 and not _is_set(node, "transpose_a"):
            return (-1, weights[_is_set(node, "transpose_b")])
        if node.op in ("Conv2D", "DepthwiseConv2dNative") and len(weights) == 4:
            channels_first = "data_format" in node.attr and node.attr["data_format"].s == b"NCHW"
            return (-1, weights[2], -1, -1) if channels_first else (-1, -1, -1, weights[2])
    return None


def _is_set(node: Node, flag: str) -> bool:
    # Indexing would add the attribute to a node that lacks it.
    return flag in node.attr and bool(node.attr[flag].b)


def _stored_shape(graph: Graph, tensor: str) -> Shape:
    node = graph.producer(tensor)
    while node.op in ("Identity", "ReadVariableOp"):
        node = graph.producer(node.input[0])
    if node.op == "Const":
        return tuple(dim.size for dim in node.attr["value"].tensor.tensor_shape.dim)
    return (
        tuple(dim.size for dim in node.attr["shape"].shape.dim) if node.op in VARIABLE_OPS else ()
    )
