"""Restates a SavedModel's graph in the forms from which the converter loses nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tensorflow.python.saved_model import loader_impl

from tftrim.convert.graph.nodes import Graph, data_inputs, make_node, node_of, reach
from tftrim.convert.graph.stored import checked
from tftrim.convert.graph.tables import (
    TABLE_OPS,
    Initializers,
    with_handles,
    without_single_buckets,
)

_INIT_SIGNATURE = "__saved_model_init_op"
_INIT_COLLECTIONS = ("saved_model_main_op", "legacy_init_op")
_ASSETS_COLLECTION = "saved_model_assets"
_INITIALIZER = "tftrim_initializer"


def restated(meta: Any, signatures: list[str], folder: Path) -> Any:
    """A `MetaGraphDef` that computes the same from the same variables, and needs no other file."""
    result = type(meta)()
    result.CopyFrom(meta)
    graph = checked(meta.graph_def)
    graph = graph.redirecting(dict(_stand_ins(graph, meta.saver_def)))
    results = (meta.signature_def[name].outputs.values() for name in signatures)
    ends = [node_of(tensor.name) for each in results for tensor in each]
    tables = graph.pruned(filter(graph.nodes.__contains__, ends)).named(TABLE_OPS)
    if tables:
        graph = _with_constant_tables(graph, tables, result, folder)
    graph = graph.rewriting(without_single_buckets)
    del result.graph_def.node[:]
    result.graph_def.node.extend(graph.nodes.values())
    result.graph_def.library.CopyFrom(graph.library)
    return result


def _stand_ins(graph: Graph, saver: Any) -> Iterator[tuple[str, str]]:
    """Keras 3 has the saver restore a copy of each variable, and computes with the original.

    Yields each such copy with its original.
    """
    if node_of(saver.restore_op_name) not in graph.nodes:
        return
    restored = graph.pruned([saver.restore_op_name]).named({"VarHandleOp"})
    for name in restored:
        reader = graph.nodes.get(f"{name}/Initializer/ReadVariableOp")
        if reader is not None and node_of(reader.input[0]) not in restored:
            yield f"{name}:0", data_inputs(reader)[0]


def _with_constant_tables(graph: Graph, tables: list[str], meta: Any, folder: Path) -> Graph:
    """Gives `meta` a new initializer, which does the rest of what the old one did too."""
    files = loader_impl.get_asset_tensors("", meta)
    assets = {node_of(tensor): Path(path.decode()).name for tensor, path in files.items()}
    initializers = Initializers(graph, folder, assets)
    contents = initializers.read(tables)
    replaced = {name for table in contents for name in initializers.fillers(table)}
    unused = set(graph.named(TABLE_OPS)) - set(tables)
    steps = [
        name
        for name in _initializing_steps(graph, meta)
        if (replaced | unused | set(assets)).isdisjoint(graph.pruned([name]).nodes)
    ]
    added = []
    for name, table in contents.items():
        added += table.importing(name, f"{_INITIALIZER}/{name}")
        steps.append(added[-1].name)
        # The converter tells tables apart by this name alone.
        shared_name = graph.nodes[name].attr["shared_name"]
        shared_name.s = shared_name.s or name.encode()
    added.append(make_node(_INITIALIZER, "NoOp", [f"^{name}" for name in steps]))

    meta.ClearField("asset_file_def")
    for key in (*_INIT_COLLECTIONS, _ASSETS_COLLECTION):
        meta.collection_def.pop(key, None)
    meta.collection_def[_INIT_COLLECTIONS[0]].node_list.value.append(_INITIALIZER)
    meta.signature_def[_INIT_SIGNATURE].outputs[_INIT_SIGNATURE].name = _INITIALIZER
    return with_handles(graph.replacing(added))


def _initializing_steps(graph: Graph, meta: Any) -> list[str]:
    """The nodes that loading runs, without those that only group them."""
    collections = (
        meta.collection_def[key] for key in _INIT_COLLECTIONS if key in meta.collection_def
    )
    roots = [name for collection in collections for name in collection.node_list.value]
    if _INIT_SIGNATURE in meta.signature_def:
        roots += [tensor.name for tensor in meta.signature_def[_INIT_SIGNATURE].outputs.values()]

    def members(name: str) -> list[str]:
        node = graph.nodes[name]
        return list(map(node_of, node.input)) if node.op == "NoOp" else []

    found = reach(filter(graph.nodes.__contains__, map(node_of, roots)), members)
    return sorted(name for name in found if graph.nodes[name].op != "NoOp")
