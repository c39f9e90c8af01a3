"""A graph cut at its inputs and outputs."""

import functools
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import tensorflow as tf

from tftrim.convert.graph import training
from tftrim.convert.graph.ends import implied_shape, infer_outputs
from tftrim.convert.graph.nodes import (
    FEED_OPS,
    VARIABLE_OPS,
    Graph,
    data_inputs,
    make_node,
    node_of,
    reach,
    short_name,
    tensor_of,
)
from tftrim.convert.graph.stored import StoredGraph, foreign_ops, require_known_ops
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
from tftrim.errors import TftrimError
from tftrim.load.cuts import format_shape
from tftrim.load.source import Shape

# The Object Detection API writes this op into graphs, and only the converter knows it.
_DETECTION_OP = "TFLite_Detection_PostProcess"
_DETECTION_OUTPUTS = 4
_READERS = ("Decode", "Parse", "ReadFile")


@dataclass(frozen=True)
class _Input:
    key: str
    tensor: str
    dtype: Any
    shape: Shape

    @property
    def placeholder(self) -> str:
        """The node that stands for it once the graph is cut."""
        return short_name(self.tensor).replace(":", "_output_")


class GraphOrigin(Origin):
    def __init__(self, stored: StoredGraph, checker: CutChecker) -> None:
        super().__init__()
        self._stored = stored
        self._keys = {**stored.outputs, **stored.inputs}
        cut = checker.fit(self._has, [*self._keys, *stored.graph.nodes])
        given = {self._tensor(name, stored.inputs): shape for name, shape in cut.inputs.items()}
        self._outputs = self._choose_outputs(cut.outputs, given)

        upstream = self._between(given)
        self._dropouts = list(training.find_dropouts(upstream))
        flags = [
            name for name in training.find_training_flags(upstream) if f"{name}:0" not in given
        ]
        self._settings: dict[str, float | bool] = dict.fromkeys(flags, False)
        self._settings |= {dropout.setting: dropout.off for dropout in self._dropouts}
        for name, value in self._settings.items():
            unread = " Its input stays, unread." if f"{name}:0" in given else ""
            self.notes.append(f"'{name}' is for training, and was fixed to {value}.{unread}")

        self._inputs = self._choose_inputs(given)
        if not self._inputs:
            raise TftrimError("its outputs depend on no input. Name one with --input NAME=SHAPE.")
        if len(self._inputs) > len(given) or not cut.outputs:
            inputs = [f"{each.key}={format_shape(each.shape)}" for each in self._inputs]
            self.notes.append(f"Inputs: {listed(inputs)}. Outputs: {listed([*self._outputs])}.")

    def _has(self, name: str) -> bool:
        is_tensor = re.fullmatch(r"[^:^]+(:\d+)?", name) is not None
        return name in self._keys or (is_tensor and node_of(name) in self._stored.graph.nodes)

    def _tensor(self, name: str, preferred: Mapping[str, str]) -> str:
        return tensor_of(preferred.get(name) or self._keys.get(name, name))

    def _choose_outputs(self, names: tuple[str, ...], given: Mapping[str, Any]) -> dict[str, str]:
        """Tensors by key."""
        graph = self._stored.graph
        names = names or tuple(self._stored.outputs)
        if not names:
            starts = [node_of(tensor) for tensor in given]
            # What lies before a cut is gone, whatever else read it.
            rest = graph.replacing(make_node(name, "Placeholder") for name in starts)
            ends = infer_outputs(rest, starts)
            names = tuple(name for name in ends if name in rest.descendants(starts)) or tuple(ends)
        outputs = {short_name(name): self._tensor(name, self._stored.outputs) for name in names}
        if len(outputs) == 1 and graph.producer(only := [*outputs.values()][0]).op == _DETECTION_OP:
            tensors = [f"{node_of(only)}:{index}" for index in range(_DETECTION_OUTPUTS)]
            return {short_name(tensor): tensor for tensor in tensors}
        return outputs

    def _between(self, given: Mapping[str, Any]) -> Graph:
        """The nodes from the inputs to the outputs. Those at the start lose their own inputs."""
        graph = self._stored.graph
        starts = {node_of(tensor) for tensor in given} | set(graph.named(FEED_OPS))
        loose = (
            tf.compat.v1.NodeDef(name=name, op=graph.nodes[name].op, attr=graph.nodes[name].attr)
            for name in sorted(starts)
            if graph.nodes[name].op != "PlaceholderWithDefault"
        )
        return training.without_side_effects(graph.replacing(loose)).pruned(self._outputs.values())

    def _choose_inputs(self, given: Mapping[str, Shape | None]) -> list[_Input]:
        graph = training.without_dead_branches(
            training.fixing(self._between(given), self._settings)
        )
        starts = {node_of(tensor) for tensor in given} | set(graph.named(FEED_OPS))
        if not starts:
            starts = set(graph.named({"PlaceholderWithDefault"}))
        outputs = list(self._outputs.values())

        def operands(tensor: str) -> list[str]:
            return [] if node_of(tensor) in starts else data_inputs(graph.producer(tensor))

        read = {tensor for tensor in reach(outputs, operands) if node_of(tensor) in starts}
        for tensor in given:
            if tensor not in read and node_of(tensor) not in self._settings:
                raise TftrimError(
                    f"its outputs ({listed([*self._outputs])}) do not depend on the input "
                    f"'{short_name(tensor)}'. Leave it out, or name other outputs with --output."
                )
        order = {name: index for index, name in enumerate(graph.nodes)}
        inferred = sorted(read - set(given), key=lambda tensor: (order[node_of(tensor)], tensor))
        return [self._describe(tensor, given.get(tensor)) for tensor in [*given, *inferred]]

    def _describe(self, tensor: str, shape: Shape | None) -> _Input:
        keys = {tensor_of(name): key for key, name in self._stored.inputs.items()}
        key = keys.get(tensor, short_name(tensor))
        dtype, own = self._declared(tensor)
        if own is None and node_of(tensor) in self._settings:
            own = ()
        if own is None and shape is None:
            own = implied_shape(self._stored.graph, tensor)
            if own is None:
                self.shapeless.append(key)
                own = ()
        return _Input(key, tensor, dtype, choose_shape(key, shape, own))

    def _declared(self, tensor: str) -> tuple[Any, Shape | None]:
        """A tensor's type and shape, by TensorFlow's inference."""
        node = self._stored.graph.producer(tensor)
        index = int(tensor.partition(":")[2])
        if node.op.startswith("IteratorGetNext") and index < len(
            node.attr["output_types"].list.type
        ):
            # The pipeline before it may hold ops that TensorFlow no longer has.
            shape = tf.TensorShape(node.attr["output_shapes"].list.shape[index])
            return tf.DType(node.attr["output_types"].list.type[index]), shape_of(shape)
        upstream = self._stored.graph.pruned([tensor])
        require_known_ops(upstream)
        results = upstream.imported().get_operation_by_name(node.name).outputs
        if index >= len(results):
            raise TftrimError(f"its node '{node.name}' has no output {index}. Check '{tensor}'.")
        return results[index].dtype.base_dtype, shape_of(results[index].shape)

    def _cut(self, shapes: Mapping[str, Any]) -> Graph:
        """The graph with a placeholder at each input, and the training settings fixed."""
        graph = self._stored.graph.redirecting(
            {each.tensor: each.placeholder for each in self._inputs}
        ).replacing(
            make_node(
                each.placeholder,
                "Placeholder",
                dtype=each.dtype,
                shape=tf.TensorShape(shapes[each.key]),
            )
            for each in self._inputs
        )
        return training.fixing(graph, self._settings)

    def _frozen(self, graph: Graph) -> Graph:
        """With the variables as constants."""
        variables = graph.named(VARIABLE_OPS)
        if not variables:
            return graph
        values = self._stored.read_variables(variables)
        holders = graph.pruned(variables).imported()
        with holders.as_default(), tf.compat.v1.Session() as session:
            for name, value in values.items():
                _assign(session, holders.get_operation_by_name(name), value)
            ends = [node_of(tensor) for tensor in self._outputs.values()]
            frozen = tf.compat.v1.graph_util.convert_variables_to_constants(
                session, graph.to_def(), ends
            )
        return Graph.of(frozen)

    def _for_inference(self, single_batch: bool) -> Graph:
        shapes = {each.key: tensorflow_shape(each.shape, single_batch) for each in self._inputs}
        graph = training.without_masks(self._cut(shapes), self._dropouts)
        graph = training.without_side_effects(training.without_defaults(graph))
        graph = training.without_dead_branches(graph.pruned(self._outputs.values()))
        graph = graph.pruned(self._outputs.values())
        require_known_ops(graph, allowed=[_DETECTION_OP])
        return self._frozen(graph)

    def advice(self, missing_ops: Collection[str]) -> list[str]:
        graph = self._stored.graph.pruned(self._outputs.values())
        return [
            f"To do {graph.nodes[name].op} in the app, start the graph after it: --input {name}."
            for name in graph.named([op for op in missing_ops if op.startswith(_READERS)])[:3]
        ]

    def routes(self) -> Iterator[Route]:
        keys = ([each.key for each in self._inputs], list(self._outputs))
        yield Route(functools.partial(self._converter, False), keys)
        if any(has_open_batch(each.shape) for each in self._inputs):
            yield Route(functools.partial(self._converter, True), keys, single_batch=True)

    def _converter(self, single_batch: bool) -> Any:
        graph = self._for_inference(single_batch)
        shapes = [tensorflow_shape(each.shape, single_batch) for each in self._inputs]
        names = []
        for each, shape in zip(self._inputs, shapes, strict=True):
            # A training setting that the user named stays an input, which nothing reads.
            is_setting = each.placeholder in self._settings
            name = f"{each.placeholder}_unread" if is_setting else each.placeholder
            node = make_node(name, "Placeholder", dtype=each.dtype, shape=tf.TensorShape(shape))
            graph = graph.replacing([node])
            names.append(name)
        if foreign_ops(graph):
            outputs = [short_name(tensor) for tensor in self._outputs.values()]
            arrays = list(zip(names, shapes, strict=True))
            return tf.compat.v1.lite.TFLiteConverter(graph.to_def(), None, None, arrays, outputs)
        imported = graph.imported()
        return tf.compat.v1.lite.TFLiteConverter(
            graph.to_def(),
            [imported.get_tensor_by_name(f"{name}:0") for name in names],
            [imported.get_tensor_by_name(tensor) for tensor in self._outputs.values()],
        )

    @functools.cached_property
    def _reference(self) -> Graph:
        """The original between the cuts, with its dropout, branches and variables in place."""
        return self._cut({each.key: None for each in self._inputs}).pruned(self._outputs.values())

    @functools.cached_property
    def _session(self) -> Any:
        session = self._reference.session()
        values = self._stored.read_variables(self._reference.named(VARIABLE_OPS))
        with session.graph.as_default():
            for name, value in values.items():
                _assign(session, session.graph.get_operation_by_name(name), value)
        return session

    @property
    def runnable(self) -> bool:
        return not foreign_ops(self._reference)

    def run(self, signature: str, inputs: Arrays) -> Arrays:
        feeds = {
            f"{each.placeholder}:0": inputs[each.key]
            for each in self._inputs
            if each.placeholder not in self._settings
        }
        return dict(self._session.run(self._outputs, feeds))


def _assign(session: Any, variable: Any, value: Any) -> None:
    holder = variable.outputs[0]
    fed = tf.compat.v1.placeholder(variable.get_attr("dtype"))
    if variable.type != "VarHandleOp":
        session.run(tf.raw_ops.Assign(ref=holder, value=fed, validate_shape=False).op, {fed: value})
        return
    session.run(tf.raw_ops.AssignVariableOp(resource=holder, value=fed), {fed: value})
    # TensorFlow's freezing reads a resource variable through a node of this name.
    tf.raw_ops.ReadVariableOp(
        resource=holder, dtype=fed.dtype, name=f"{variable.name}/Read/ReadVariableOp"
    )
