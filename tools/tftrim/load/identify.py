"""Tells a model's format from its name and first bytes, and says what is wrong with impostors."""

import contextlib
import glob
import re
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.load.containers import is_container
from tftrim.load.source import CONTAINER_SUFFIXES, GRAPH_SUFFIXES, TFLITE_SUFFIXES, Format
from tftrim.textfile import read_text

SAVED_MODEL_FILES = ("saved_model.pb", "saved_model.pbtxt")
SUFFIXES = dict.fromkeys(TFLITE_SUFFIXES, Format.TFLITE) | GRAPH_SUFFIXES
KNOWN_FORMATS = (
    ".tflite, .litertlm, .task, .zip, .pb, .pbtxt, .ckpt.meta, .keras, .h5 or a SavedModel folder"
)

_HEAD_BYTES = 4096
_HDF5_MAGIC = b"\x89HDF\r\n\x1a\n"
_ZIP_MAGIC = b"PK\x03\x04"
_COMMENT = re.compile(r"#[^\r\n]*")
_TEXT_GRAPH = re.compile(r"\s*(version\s*:\s*\d+\s+)?(node|versions|library)\s*:?\s*[\[{<]")
_SHORTEST_OPENING = 32
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|\?xml|!--|meta|script)", re.IGNORECASE)
_SHARD = re.compile(r"\.data-\d+-of-(\d+)$")


def identify(path: Path) -> Format | None:
    """A file's format, or None for a container. Its content counts for more than its suffix."""
    head = read_head(path)
    claimed = SUFFIXES.get(path.suffix.lower())
    if head[4:8] == b"TFL3":
        return Format.TFLITE
    if head.startswith(_HDF5_MAGIC):
        return Format.KERAS_H5
    if claimed is Format.CHECKPOINT:
        return claimed
    if is_text_graph(path):
        return Format.TEXT_GRAPH_DEF
    if claimed in (Format.KERAS, Format.KERAS_H5) and head.startswith(_ZIP_MAGIC):
        return Format.KERAS
    if is_container(head) or path.suffix.lower() in CONTAINER_SUFFIXES:
        return None
    if head.startswith(b"\x1f\x8b"):
        raise TftrimError(f"{path} is an archive. Unpack it and give the model inside.")
    if claimed in (Format.GRAPH_DEF, Format.TEXT_GRAPH_DEF):
        return claimed
    if claimed is Format.TFLITE or path.suffix.lower() == ".bytes":
        raise TftrimError(
            f"{path} is not a TensorFlow Lite model: it lacks the TFL3 marker. "
            "Export or download it again."
        )
    if claimed is not None:
        raise TftrimError(
            f"{path} is not a Keras model: it is neither a zip nor an HDF5 file. "
            "Save or download it again."
        )
    raise TftrimError(f"{path} is not a model that tftrim reads. Give a {KNOWN_FORMATS}.")


def read_head(path: Path) -> bytes:
    """A file's first bytes. Refuses what failed downloads and checkouts leave behind."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError as error:
        raise TftrimError(f"{path} cannot be read: {error.strerror}.") from error
    if not head:
        raise TftrimError(f"{path} is empty. Export or download it again.")
    text = _as_text(head)
    if text.startswith("version https://git-lfs"):
        raise TftrimError(
            f"{path} is a Git LFS pointer, not the file itself. Run `git lfs pull` to fetch it."
        )
    if _WEB_PAGE.match(text):
        raise TftrimError(
            f"{path} is an HTML page, not a model. Download the raw file instead of its page."
        )
    return head


def is_text_graph(path: Path) -> bool:
    """Whether a graph's field comes first, after comments of any length."""
    opening = _COMMENT.sub("", _as_text(read_head(path)))
    # Only these are worth reading whole, and decoding with care.
    if path.suffix.lower() == ".pbtxt" or len(opening.lstrip()) < _SHORTEST_OPENING:
        with contextlib.suppress(TftrimError):
            opening = _COMMENT.sub("", read_text(path))
    return _TEXT_GRAPH.match(opening) is not None


def _as_text(head: bytes) -> str:
    wide = head.startswith((b"\xff\xfe", b"\xfe\xff"))
    return head.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def saved_model_file(folder: Path) -> Path | None:
    return next((folder / name for name in SAVED_MODEL_FILES if (folder / name).is_file()), None)


def require_saved_model(folder: Path, graph: Path) -> None:
    read_head(graph)
    variables = folder / "variables"
    # A SavedModel without variables is valid.
    if variables.is_dir() and any(variables.glob("variables.*")):
        require_weights(variables / "variables", folder)


def require_weights(prefix: Path, model: Path) -> None:
    """Checks that the files of the checkpoint `prefix` are all there."""
    index = prefix.with_name(prefix.name + ".index")
    shards = sorted(prefix.parent.glob(glob.escape(prefix.name) + ".data-*-of-*"))
    if prefix.is_file() and not shards:
        read_head(prefix)  # The oldest checkpoints are one file.
        return
    counts = [match[1] for shard in shards if (match := _SHARD.search(shard.name))]
    count = int(counts[0]) if counts else 1
    expected = [
        prefix.with_name(f"{prefix.name}.data-{shard:05}-of-{count:05}")
        for shard in range(min(count, 99999))
    ]
    missing = [file.name for file in (index, *expected) if not file.is_file()]
    if missing:
        raise TftrimError(
            f"{model} lacks its weights: there is no {' and no '.join(missing[:4])} in "
            f"{prefix.parent}. Copy all of the checkpoint's files there."
        )
    read_head(index)
    for shard in expected:
        if count == 1 or shard.stat().st_size:
            read_head(shard)
