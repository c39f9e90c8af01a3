"""Lookup tables. The converter drops most initializers, so each is restated as two constants."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
import tensorflow as tf

from tftrim.convert.causes import summarize
from tftrim.convert.graph.nodes import Graph, Node, make_constant, make_node
from tftrim.errors import TftrimError

TABLE_OPS = frozenset({"HashTable", "HashTableV2"})
_FILE_FILLERS = frozenset({"InitializeTableFromTextFile", "InitializeTableFromTextFileV2"})
_FILLERS = _FILE_FILLERS | {
    *("InitializeTable", "InitializeTableV2", "LookupTableImport", "LookupTableImportV2"),
}
_CALLS = frozenset({"PartitionedCall", "StatefulPartitionedCall"})
# All that computing keys and values may take. The file names what to run, so it is held to this.
_FILLING_OPS = (_FILLERS - _FILE_FILLERS) | {
    *TABLE_OPS,
    *_CALLS,
    *("Add", "AddV2", "AsString", "Cast", "ConcatV2", "Const", "Fill", "Identity", "NoOp"),
    *("Pack", "Range", "Reshape", "Shape", "Size", "StridedSlice", "Sub"),
}
# TensorFlow 1.0 passed tables by reference, and the converter knows only their successors.
_BY_REFERENCE = {op for op in _FILLERS | TABLE_OPS if not op.endswith("V2")} | {
    *("LookupTableFind", "LookupTableSize"),
}
_FILE_SETTINGS = ("key_index", "value_index", "vocab_size", "delimiter", "offset")


@dataclass(frozen=True)
class Table:
    keys: Any
    values: Any
    """Both are TensorFlow's tensors."""

    @classmethod
    def exported(cls, keys: Any, values: Any) -> "Table":
        """In the order of the keys, since TensorFlow's own differs from run to run."""
        order = np.argsort(np.asarray(keys), kind="stable")
        return cls(tf.gather(keys, order), tf.gather(values, order))

    def importing(self, handle: str, name: str) -> list[Node]:
        """Nodes that fill the table `handle`. The last, which does it, is called `name`."""
        keys, values = f"{name}/keys", f"{name}/values"
        types = {"Tin": self.keys.dtype, "Tout": self.values.dtype}
        return [
            make_constant(keys, self.keys.numpy(), self.keys.dtype),
            make_constant(values, self.values.numpy(), self.values.dtype),
            make_node(name, "LookupTableImportV2", [handle, keys, values], **types),
        ]

    def filled_at(self, name: str) -> list[Node]:
        """Nodes of which `name` is a handle to this table, filled. Later imports cost nothing."""
        handle, filler = f"{name}/table", f"{name}/fill"
        types = {"key_dtype": self.keys.dtype, "value_dtype": self.values.dtype}
        return [
            make_node(handle, "HashTableV2", shared_name=name, **types),
            *self.importing(handle, filler),
            make_node(name, "Identity", [handle, f"^{filler}"], T=tf.resource),
        ]


@dataclass(frozen=True)
class Initializers:
    """The part of a stored graph that fills its tables."""

    graph: Graph
    folder: Path
    """The model's own. No file outside it is read, since its lines end up in the app."""
    assets: Mapping[str, str] = field(default_factory=dict)
    """The names of a SavedModel's files, by the node that stands for each."""

    def fillers(self, table: str) -> list[str]:
        """The nodes that fill it, themselves or by calling a function."""
        return [
            name
            for name in self.graph.consumers.get(table, ())
            if any(node.op in _FILLERS for node in self.graph.with_callees([name]))
            and not self._takes_input(name)
        ]

    def _takes_input(self, name: str) -> bool:
        return bool(set(self.graph.pruned([name]).named({"Placeholder"})) - set(self.assets))

    def read(self, tables: Iterable[str]) -> dict[str, Table]:
        """Those of them that have an initializer which can be run."""
        found = {}
        for name in filter(self.graph.nodes.__contains__, tables):
            try:
                if table := next(self._contents(name), None):
                    found[name] = table
            except tf.errors.OpError as error:
                raise TftrimError(
                    f"its table '{name}' cannot be filled: {summarize(error)} Correct its "
                    "vocabulary, or export the model again."
                ) from error
        return found

    def _contents(self, name: str) -> Iterator[Table]:
        attributes = self.graph.nodes[name].attr
        types = [tf.DType(attributes[key].type) for key in ("key_dtype", "value_dtype")]
        for filler in self.fillers(name):
            needed = self.graph.pruned([filler])
            nodes = list(needed.with_callees(needed.nodes))
            if readers := [node for node in nodes if node.op in _FILE_FILLERS]:
                yield _from_file(self._vocabulary(name, needed, nodes), readers[0], types)
            elif all(node.op in _FILLING_OPS for node in nodes):
                with with_handles(needed).session() as session, session.graph.as_default():
                    session.run(session.graph.get_operation_by_name(filler))
                    handle = session.graph.get_tensor_by_name(f"{name}:0")
                    arrays = session.run(_export(handle, types))
                yield Table.exported(*map(tf.constant, arrays, types))

    def _vocabulary(self, table: str, needed: Graph, nodes: list[Node]) -> Path:
        names = [f"assets/{self.assets[name]}" for name in needed.nodes if name in self.assets]
        constants = (node.attr["value"].tensor for node in nodes if node.op == "Const")
        names += [text.decode(errors="replace") for each in constants for text in each.string_val]
        # The path is the training machine's, so its ends are tried: a/b/c.txt, b/c.txt, c.txt.
        parts = PureWindowsPath(names[0] if names else "").parts
        for start in range(len(parts)):
            end = PureWindowsPath(*parts[start:])
            for folder in (self.folder, self.folder / "assets"):
                path = folder.joinpath(*end.parts)
                if not end.anchor and ".." not in end.parts and path.is_file():
                    return path
        place = self.folder / "assets" if self.assets else self.folder
        raise TftrimError(
            f"its table '{table}' is filled from the file '{parts[-1] if parts else ''}', which "
            f"is not in {place}. Copy it there."
        )


def _from_file(path: Path, reader: Node, types: list[Any]) -> Table:
    given = {key: reader.attr[key] for key in _FILE_SETTINGS if key in reader.attr}
    settings = {key: value.s if key == "delimiter" else value.i for key, value in given.items()}
    handle = tf.raw_ops.AnonymousHashTable(key_dtype=types[0], value_dtype=types[1])
    tf.raw_ops.InitializeTableFromTextFileV2(table_handle=handle, filename=str(path), **settings)
    return Table.exported(*_export(handle, types))


def _export(handle: Any, types: list[Any]) -> list[Any]:
    return list(
        tf.raw_ops.LookupTableExportV2(table_handle=handle, Tkeys=types[0], Tvalues=types[1])
    )


def with_handles(graph: Graph) -> Graph:
    """With the oldest table ops as today's."""
    old = (graph.nodes[name] for name in graph.named(_BY_REFERENCE))
    return graph.replacing(
        tf.compat.v1.NodeDef(name=node.name, op=f"{node.op}V2", input=node.input, attr=node.attr)
        for node in old
    )


def with_filled_tables(graph: Graph, initializers: Initializers | None) -> Graph:
    """With each table filled where it is made, so that the graph needs no initializer."""
    tables = initializers.read(graph.named(TABLE_OPS)) if initializers else {}
    filled = [node for name, table in tables.items() for node in table.filled_at(name)]
    graph = with_handles(graph).replacing(filled)
    if any(node.op.startswith("Mutable") for node in graph.nodes.values()):
        return graph  # Those tables may hold vectors.
    finds = (graph.nodes[name] for name in graph.named({"LookupTableFindV2"}))
    return graph.replacing([each for node in finds for each in _with_shape_of_keys(node)])


def _with_shape_of_keys(find: Node) -> list[Node]:
    """A handle that has passed through a node no longer tells the converter that shape."""
    inner, shape = f"{find.name}/values", f"{find.name}/shape"
    keys, values = (tf.DType(find.attr[key].type) for key in ("Tin", "Tout"))
    return [
        tf.compat.v1.NodeDef(name=inner, op=find.op, input=find.input, attr=find.attr),
        make_node(shape, "Shape", find.input[1:2], T=keys, out_type=tf.int32),
        make_node(find.name, "Reshape", [inner, shape], T=values, Tshape=tf.int32),
    ]


def without_single_buckets(node: Node, in_function: bool) -> list[Node]:
    """Hashing has no builtin, but with one bucket for unknown words every hash is 0."""
    if not node.op.startswith("StringToHashBucket") or node.attr["num_buckets"].i != 1:
        return [node]
    shape, zero = f"{node.name}/shape", f"{node.name}/zero"
    result = ":output:0" if in_function else ""
    return [
        make_node(shape, "Shape", node.input, T=tf.string, out_type=tf.int32),
        make_constant(zero, 0, tf.int64),
        make_node(
            node.name, "Fill", [shape + result, zero + result], T=tf.int64, index_type=tf.int32
        ),
    ]
