"""Reads a .tflite model from its file or its container. Errors read on from its location."""

from tftrim.errors import TftrimError
from tftrim.inventory import needs_of
from tftrim.load.containers import open_member
from tftrim.load.identify import read_head
from tftrim.load.source import ModelSource
from tftrim.tflite.composites import check_composites
from tftrim.tflite.model import read_model
from tftrim.tflite.weights import Weights, embed_weights, needed_files


def read_content(source: ModelSource) -> bytes:
    if source.member:
        with open_member(source.path, source.member) as member:
            return member.read()
    try:
        return source.path.read_bytes()
    except OSError as error:
        raise TftrimError(f"it cannot be read: {error.strerror}.") from error


def read_with_weights(source: ModelSource) -> tuple[bytes, Weights]:
    """Refuses a model that is damaged, or whose weight files are missing or short."""
    content = read_content(source)
    model = read_model(content, "it")
    needs_of(model, "it")
    check_composites(model, "it")
    paths = needed_files(model, "it")
    if not paths:
        return content, {}
    weights = (_read_packed if source.member else _read_loose)(source, paths)
    if missing := [path for path in paths if not weights.get(path)]:
        raise TftrimError(
            f"it keeps weights in {missing[0]}, which is missing or empty. Put that file beside it."
        )
    embed_weights(model, weights, "it")
    return content, weights


def _read_packed(source: ModelSource, paths: list[str]) -> Weights:
    with open_member(source.path, source.member) as member:
        return {path: file.read() for path, file in member.weight_files(paths).items()}


def _read_loose(source: ModelSource, paths: list[str]) -> Weights:
    files = {path: source.path.parent / path for path in paths}
    files = {path: file for path, file in files.items() if file.is_file()}
    for file in files.values():
        read_head(file)
    return {path: file.read_bytes() for path, file in files.items()}
