"""Decides where a graph is cut, from what the user said and what the graph shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import tensorflow as tf

from tftrim.convert.graph import training
from tftrim.convert.graph.ends import implied_shape, infer_outputs
from tftrim.convert.graph.nodes import (
    FEED_OPS,
    Graph,
    data_inputs,
    make_node,
    node_of,
    reach,
    short_name,
    tensor_of,
)
from tftrim.convert.graph.stored import StoredGraph, require_known_ops
from tftrim.convert.origin import (
    CutChecker,
    choose_shape,
    listed,
    shape_of,
)
from tftrim.errors import TftrimError
from tftrim.load.cuts import format_shape
from tftrim.load.source import Shape

# The Object Detection API writes this op into graphs, and only the converter knows it.
DETECTION_OP = "TFLite_Detection_PostProcess"
_DETECTION_OUTPUTS = 4


@dataclass(frozen=True)
class Input:
    key: str
    tensor: str
    dtype: Any
    shape: Shape

    @property
    def placeholder(self) -> str:
        """The node that stands for it once the graph is cut."""
        return short_name(self.tensor).replace(":", "_output_")


class Cutting:
    """A graph's inputs and outputs, and the training settings between them."""

    def __init__(self, stored: StoredGraph, checker: CutChecker) -> None:
        self.notes: list[str] = []
        self.shapeless: list[str] = []
        self.stored = stored
        self._keys = {**stored.outputs, **stored.inputs}
        cut = checker.fit(self._has, [*self._keys, *stored.graph.nodes])
        given = {self._tensor(name, stored.inputs): shape for name, shape in cut.inputs.items()}
        self.outputs = self._choose_outputs(cut.outputs, given)

        upstream = self._between(given)
        self.dropouts = list(training.find_dropouts(upstream))
        flags = [
            name for name in training.find_training_flags(upstream) if f"{name}:0" not in given
        ]
        self.settings: dict[str, float | bool] = dict.fromkeys(flags, False)
        self.settings |= {dropout.setting: dropout.off for dropout in self.dropouts}
        for name, value in self.settings.items():
            unread = " Its input stays, unread." if f"{name}:0" in given else ""
            self.notes.append(f"'{name}' is for training, and was fixed to {value}.{unread}")

        live = training.without_dead_branches(training.fixing(upstream, self.settings))
        self.bypasses = []
        if stored.weights and not stored.outputs:  # Elsewhere dropout was exported on purpose.
            self.bypasses = training.dropout_bypasses(training.without_masks(live, self.dropouts))
        if self.bypasses:
            self.notes.append(f"Dropout was removed: {listed([n.name for n in self.bypasses])}.")

        self.inputs = self._choose_inputs(live, given)
        if not self.inputs:
            raise TftrimError("its outputs depend on no input. Name one with --input NAME=SHAPE.")
        if len(self.inputs) > len(given) or not cut.outputs:
            inputs = [f"{each.key}={format_shape(each.shape)}" for each in self.inputs]
            self.notes.append(f"Inputs: {listed(inputs)}. Outputs: {listed([*self.outputs])}.")

    def _has(self, name: str) -> bool:
        is_tensor = re.fullmatch(r"[^:^]+(:\d+)?", name) is not None
        return name in self._keys or (is_tensor and node_of(name) in self.stored.graph.nodes)

    def _tensor(self, name: str, preferred: Mapping[str, str]) -> str:
        return tensor_of(preferred.get(name) or self._keys.get(name, name))

    def _choose_outputs(self, names: tuple[str, ...], given: Mapping[str, Any]) -> dict[str, str]:
        """Tensors by key."""
        graph = self.stored.graph
        names = names or tuple(self.stored.outputs)
        if not names:
            starts = [node_of(tensor) for tensor in given]
            # What lies before a cut is gone, whatever else read it.
            rest = graph.replacing(make_node(name, "Placeholder") for name in starts)
            ends = infer_outputs(rest, starts)
            names = tuple(name for name in ends if name in rest.descendants(starts)) or tuple(ends)
        outputs = {short_name(name): self._tensor(name, self.stored.outputs) for name in names}
        if (
            len(outputs) == 1
            and graph.producer(only := next(iter(outputs.values()))).op == DETECTION_OP
        ):
            tensors = [f"{node_of(only)}:{index}" for index in range(_DETECTION_OUTPUTS)]
            return {short_name(tensor): tensor for tensor in tensors}
        return outputs

    def _between(self, given: Mapping[str, Any]) -> Graph:
        """The nodes from the inputs to the outputs. Those at the start lose their own inputs."""
        graph = self.stored.graph
        starts = {node_of(tensor) for tensor in given} | set(graph.named(FEED_OPS))
        loose = (
            tf.compat.v1.NodeDef(name=name, op=graph.nodes[name].op, attr=graph.nodes[name].attr)
            for name in sorted(starts)
            if graph.nodes[name].op != "PlaceholderWithDefault"
        )
        return training.without_side_effects(graph.replacing(loose)).pruned(self.outputs.values())

    def _choose_inputs(self, graph: Graph, given: Mapping[str, Shape | None]) -> list[Input]:
        starts = {node_of(tensor) for tensor in given} | set(graph.named(FEED_OPS))
        if not starts:
            starts = set(graph.named({"PlaceholderWithDefault"}))
        outputs = list(self.outputs.values())

        def operands(tensor: str) -> list[str]:
            return [] if node_of(tensor) in starts else data_inputs(graph.producer(tensor))

        read = {tensor for tensor in reach(outputs, operands) if node_of(tensor) in starts}
        for tensor in given:
            if tensor not in read and node_of(tensor) not in self.settings:
                raise TftrimError(
                    f"its outputs ({listed([*self.outputs])}) do not depend on the input "
                    f"'{short_name(tensor)}'. Leave it out, or name other outputs with --output."
                )
        order = {name: index for index, name in enumerate(graph.nodes)}
        inferred = sorted(read - set(given), key=lambda tensor: (order[node_of(tensor)], tensor))
        return [self._describe(tensor, given.get(tensor)) for tensor in [*given, *inferred]]

    def _describe(self, tensor: str, shape: Shape | None) -> Input:
        keys = {tensor_of(name): key for key, name in self.stored.inputs.items()}
        key = keys.get(tensor, short_name(tensor))
        dtype, own = self._declared(tensor)
        if own is None and node_of(tensor) in self.settings:
            own = ()
        if own is None and shape is None:
            own = implied_shape(self.stored.graph, tensor)
            if own is None:
                self.shapeless.append(key)
                own = ()
        return Input(key, tensor, dtype, choose_shape(key, shape, own))

    def _declared(self, tensor: str) -> tuple[Any, Shape | None]:
        """A tensor's type and shape, by TensorFlow's inference."""
        node = self.stored.graph.producer(tensor)
        index = int(tensor.partition(":")[2])
        if node.op.startswith("IteratorGetNext") and index < len(
            node.attr["output_types"].list.type
        ):
            # The pipeline before it may hold ops that TensorFlow no longer has.
            shape = tf.TensorShape(node.attr["output_shapes"].list.shape[index])
            return tf.DType(node.attr["output_types"].list.type[index]), shape_of(shape)
        upstream = self.stored.graph.pruned([tensor])
        require_known_ops(upstream)
        results = upstream.imported().get_operation_by_name(node.name).outputs
        if index >= len(results):
            raise TftrimError(f"its node '{node.name}' has no output {index}. Check '{tensor}'.")
        return results[index].dtype.base_dtype, shape_of(results[index].shape)

    def apply(self, shapes: Mapping[str, Any]) -> Graph:
        """The graph with a placeholder at each input, and the training settings fixed."""
        graph = self.stored.graph.replacing(self.bypasses)
        graph = graph.redirecting({each.tensor: each.placeholder for each in self.inputs})
        graph = graph.replacing(
            make_node(
                each.placeholder,
                "Placeholder",
                dtype=each.dtype,
                shape=tf.TensorShape(shapes[each.key]),
            )
            for each in self.inputs
        )
        return training.fixing(graph, self.settings)
