"""Opens a model with the reader for its format."""

from tftrim.convert.graph.origin import GraphOrigin
from tftrim.convert.graph.stored import read_graph
from tftrim.convert.keras_model import KerasOrigin
from tftrim.convert.origin import CutChecker, Origin
from tftrim.convert.saved_model import open_saved_model
from tftrim.load import Format, ModelSource


def open_origin(source: ModelSource, checker: CutChecker) -> Origin:
    if source.format is Format.SAVED_MODEL:
        return open_saved_model(source, checker)
    if source.format in (Format.KERAS, Format.KERAS_H5):
        return KerasOrigin(source, checker)
    return GraphOrigin(read_graph(source), checker)
