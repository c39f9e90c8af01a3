"""Takes out what only training needs from between a graph's inputs and outputs."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import tensorflow as tf

from tftrim.convert.graph.nodes import (
    PLACEHOLDER_OPS,
    Graph,
    Node,
    data_inputs,
    make_constant,
    make_node,
    node_of,
    reach,
    rewired,
    tensor_of,
)

_TRAINING_FLAG = re.compile(r"train|phase", re.IGNORECASE)
_SETTABLE_OPS = PLACEHOLDER_OPS | {"PlaceholderWithDefault"}
_ARITHMETIC = frozenset({"Add", "AddV2", "Cast", "Identity", "Mul", "Sub"})


@dataclass(frozen=True)
class Dropout:
    mask: str
    setting: str
    """The placeholder that holds its rate, or the share that it keeps."""
    off: float


def find_training_flags(graph: Graph) -> list[str]:
    """Boolean placeholders such as `is_training` and `keras_learning_phase`."""
    return [
        name
        for name in graph.named(_SETTABLE_OPS)
        if graph.nodes[name].attr["dtype"].type == tf.bool.as_datatype_enum
        and not ("shape" in graph.nodes[name].attr and graph.nodes[name].attr["shape"].shape.dim)
        and _TRAINING_FLAG.search(name.rpartition("/")[2])
    ]


def find_dropouts(graph: Graph) -> Iterator[Dropout]:
    """TensorFlow has written the mask as `floor(keep + random)` and as `random >= rate`."""
    for name in graph.named({"Floor", "GreaterEqual"}):
        mask = graph.nodes[name]
        pair = graph.producer(mask.input[0]) if mask.op == "Floor" else mask
        if pair.op not in ("Add", "AddV2", "GreaterEqual"):
            continue
        levels = [tensor for tensor in data_inputs(pair) if not _is_random(graph, tensor)]
        if len(levels) != 1:
            continue
        formula = graph.pruned(levels)
        settings = formula.named(_SETTABLE_OPS)
        if len(settings) != 1 or formula.named(_ARITHMETIC | {"Const"} | _SETTABLE_OPS) != list(
            formula.nodes
        ):
            continue
        with formula.session() as session:
            for value in (1.0, 0.0):
                setting = session.graph.get_tensor_by_name(f"{settings[0]}:0")
                if not setting.shape.is_compatible_with([]):
                    break
                if session.run(levels[0], {setting: value}) == (mask.op == "Floor"):
                    yield Dropout(name, settings[0], value)
                    break


def _is_random(graph: Graph, tensor: str) -> bool:
    def operands(name: str) -> list[str]:
        node = graph.nodes[name]
        return list(map(node_of, data_inputs(node))) if node.op in _ARITHMETIC else []

    return any(
        graph.nodes[name].op == "RandomUniform" for name in reach([node_of(tensor)], operands)
    )


def fixing(graph: Graph, values: Mapping[str, Any]) -> Graph:
    """With these placeholders as constants."""
    return graph.replacing(
        make_constant(name, value, tf.DType(graph.nodes[name].attr["dtype"].type))
        for name, value in values.items()
    )


def without_masks(graph: Graph, dropouts: Collection[Dropout]) -> Graph:
    """With masks that keep everything, so that no random op remains."""
    masks = (graph.nodes[each.mask] for each in dropouts if each.mask in graph.nodes)
    return graph.replacing(
        make_constant(
            mask.name,
            mask.op != "Floor" or 1.0,
            tf.DType(mask.attr["T"].type) if mask.op == "Floor" else tf.bool,
        )
        for mask in masks
    )


def dropout_bypasses(graph: Graph) -> list[Node]:
    """Nodes to stand in for the results of dropout that has no switch, passing its input on."""
    bypasses = []
    for name in graph.named({"Mul", "Select", "SelectV2"}):
        node = graph.nodes[name]
        operands = [graph.producer(tensor) for tensor in data_inputs(node)[:2]]
        masks = [graph.producer(each.input[0]) if each.op == "Cast" else each for each in operands]
        scaled = [each for each in operands if each.op in ("Mul", "RealDiv")]
        is_masked = any(mask.op in ("Floor", "GreaterEqual") for mask in masks)
        if "dropout" in name.lower() and is_masked and len(scaled) == 1:
            bypasses.append(_passing(node, scaled[0].input[0]))
    return bypasses


def without_defaults(graph: Graph) -> Graph:
    """With each optional input taking its default."""
    optional = (graph.nodes[name] for name in graph.named({"PlaceholderWithDefault"}))
    return graph.replacing(_passing(node, node.input[0], "dtype") for node in optional)


def _passing(node: Node, tensor: str, type_attribute: str = "T") -> Node:
    return make_node(node.name, "Identity", [tensor], T=tf.DType(node.attr[type_attribute].type))


def without_side_effects(graph: Graph) -> Graph:
    """Without the control inputs that order assertions and updates; control flow keeps its own."""
    followers = defaultdict(list)
    for name in graph.named({"Identity", "NoOp"}):
        for reference in graph.nodes[name].input:
            followers[node_of(reference)].append(name)
    loops = [name for name in graph.named({"Merge"}) if _is_loop(graph, graph.nodes[name])]
    # These tie a node to its branch or loop.
    pivots = reach([*graph.named({"Switch", "LoopCond"}), *loops], followers.__getitem__)

    def is_needed(reference: str) -> bool:
        return not reference.startswith("^") or node_of(reference) in pivots

    return graph.with_nodes(
        rewired(node, filter(is_needed, node.input)) for node in graph.nodes.values()
    )


def _is_loop(graph: Graph, merge: Node) -> bool:
    return any(graph.producer(tensor).op == "NextIteration" for tensor in data_inputs(merge))


def without_dead_branches(graph: Graph) -> Graph:
    """With each `Switch` on a constant replaced by the branch that it takes."""
    while taken := {
        name: branch
        for name in graph.named({"Switch", "RefSwitch"})
        if (branch := _constant_flag(graph, graph.nodes[name].input[1])) is not None
    }:
        graph = _take_branches(graph, taken)
    return graph


def _constant_flag(graph: Graph, tensor: str) -> bool | None:
    node = graph.producer(tensor)
    while node.op in ("Identity", "Squeeze"):
        node = graph.producer(node.input[0])
    return bool(tf.make_ndarray(node.attr["value"].tensor)) if node.op == "Const" else None


def _take_branches(graph: Graph, taken: Mapping[str, bool]) -> Graph:
    untaken = {f"{name}:{int(not branch)}" for name, branch in taken.items()}
    dead: set[str] = set()

    def is_dead(reference: str) -> bool:
        return node_of(reference) in dead or tensor_of(reference) in untaken

    def dies(node: Node) -> bool:
        if node.op == "Merge" and not _is_loop(graph, node):
            return all(map(is_dead, data_inputs(node)))
        return any(map(is_dead, node.input))

    while fresh := [name for name, node in graph.nodes.items() if name not in dead and dies(node)]:
        dead.update(fresh)
    nodes = []
    for name, node in graph.nodes.items():
        if name in dead:
            continue
        alive = [tensor for tensor in data_inputs(node) if not is_dead(tensor)]
        is_decided = name in taken or (node.op == "Merge" and len(alive) == 1)
        nodes.append(_passing(node, alive[0]) if is_decided else node)
    return graph.with_nodes(nodes).redirecting({f"{name}:1": name for name in taken})
