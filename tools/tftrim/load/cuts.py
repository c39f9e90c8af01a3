"""Reads `--input` and `--output`, and deals them out among several models."""

import dataclasses
import difflib
import re
from collections.abc import Iterable, Sequence

from tftrim.errors import TftrimError
from tftrim.load.source import Format, GraphCut, ModelSource, Shape

MODEL_SEPARATOR = "::"
_RESIZABLE = ("?", "-1", "none")
_LARGEST_DIMENSION = 2**31 - 1


def parse_cut(inputs: Iterable[str] = (), outputs: Iterable[str] = ()) -> GraphCut:
    """Each input is `[MODEL::]NAME[=SHAPE]` and each output `[MODEL::]NAME`."""
    shapes: dict[str, Shape | None] = {}
    for text in inputs:
        name, has_shape, shape = (part.strip() for part in text.partition("="))
        if not name:
            raise TftrimError(f"The input '{text}' has no name. Write it as NAME=1x32x32x1.")
        if name in shapes:
            raise TftrimError(f"The input '{name}' is given twice. Keep one.")
        shapes[name] = parse_shape(shape, name) if has_shape else None
    return GraphCut(shapes, tuple(dict.fromkeys(name.strip() for name in outputs)))


def parse_shape(text: str, name: str) -> Shape:
    plain = text.lower().strip("[]() ")
    if plain in ("", "scalar"):
        return ()
    sizes = [size.strip() for size in re.split("[x,]", plain)]
    if not all(size in _RESIZABLE or _is_size(size) for size in sizes):
        raise TftrimError(
            f"'{text}' is not a shape for the input '{name}'. Write sizes above 0 as in 1x32x32x1, "
            "with ? for one that stays resizable, or write scalar."
        )
    return tuple(-1 if size in _RESIZABLE else int(size) for size in sizes)


def _is_size(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,10}", text)) and 0 < int(text) <= _LARGEST_DIMENSION


def format_shape(shape: Shape) -> str:
    return "x".join("?" if size < 0 else str(size) for size in shape) or "scalar"


def deal_cut(cut: GraphCut, sources: Sequence[ModelSource]) -> list[ModelSource]:
    """`MODEL::NAME` goes to that model, and a plain name to every graph that has it."""
    graphs = [source.name for source in sources if source.format is not Format.TFLITE]
    for name in cut.names:
        _require_a_graph(name, graphs)
    return [
        dataclasses.replace(source, cut=_cut_for(source.name, cut, len(graphs) > 1))
        if source.name in graphs
        else source
        for source in sources
    ]


def _require_a_graph(name: str, graphs: Sequence[str]) -> None:
    if not graphs:
        raise TftrimError(
            f"'{name}' is given as an input or output, but a .tflite model cannot be cut. "
            "Leave it out, or give the TensorFlow model instead."
        )
    model, qualified, _ = name.rpartition(MODEL_SEPARATOR)
    if qualified and model not in graphs:
        nearest = difflib.get_close_matches(model, graphs, n=5, cutoff=0)
        raise TftrimError(
            f"'{name}' names the model '{model}', which is not among the TensorFlow models given. "
            f"Choose from: {', '.join(nearest)}."
        )


def _cut_for(model: str, cut: GraphCut, several: bool) -> GraphCut:
    prefix = model + MODEL_SEPARATOR
    plain = [name for name in cut.names if MODEL_SEPARATOR not in name]
    own = {name: name.removeprefix(prefix) for name in cut.names if name.startswith(prefix)}
    # A model's own entries come last, so that they win.
    names = {name: name for name in plain} | own
    return GraphCut(
        {names[name]: cut.inputs[name] for name in names if name in cut.inputs},
        tuple(dict.fromkeys(names[name] for name in cut.outputs if name in names)),
        frozenset(plain) - frozenset(own.values()) if several else frozenset(),
    )
