"""Writes containers, and models whose weights lie outside the flatbuffer."""

import io
import struct
import zipfile
from collections.abc import Callable, Mapping, Sequence

import flatbuffers

from tftrim.tflite.model import indices, read_model, write_model
from tftrim.tflite.schema import schema

MODEL, TOKENIZER, WEIGHTS = 3, 4, 7
"""Kinds of section in a .litertlm file."""

_FIRST_ID = 2**31  # As LiteRT's converter numbers them.
_ALIGNMENT = 64
_TEXT_VALUE = 9


def split_weights(content: bytes, *files: str) -> tuple[bytes, dict[str, bytes]]:
    """The model with its constants dealt out among these files, and the files."""
    model = read_model(content, "the model")
    data = dict.fromkeys(files, b"")
    model.externalBufferGroups = [schema().ExternalBufferGroupT(name=name) for name in files]
    model.externalBuffers = []
    moved = set()
    for graph in model.subgraphs:
        for index, tensor in enumerate(graph.tensors or ()):
            held = model.buffers[tensor.buffer].data
            if held is None or not len(held) or index in indices(graph.inputs):
                continue
            count = len(model.externalBuffers)
            group = count % len(files)
            before = data[files[group]]
            part = schema().ExternalBufferT(_FIRST_ID + count, group, len(before), len(held))
            data[files[group]] = before + bytes(held) + bytes(-len(held) % _ALIGNMENT)
            model.externalBuffers.append(part)
            moved.add(tensor.buffer)
            tensor.buffer, tensor.externalBuffer = 0, part.id
    for buffer in moved:
        model.buffers[buffer] = schema().BufferT()
    return write_model(model), data


def zipped(
    files: Mapping[str, bytes], padding: bytes = b"", method: int = zipfile.ZIP_STORED
) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return padding + file.getvalue()


def litertlm(sections: Sequence[tuple[int, str | None, bytes]], block: int = 16_384) -> bytes:
    """Each section has a kind, the role of its model, and its content."""
    builder, body, tables = flatbuffers.Builder(), b"", []
    for kind, role, content in sections:
        items = _vector(builder, [_role(builder, role)] if role else [])
        builder.StartObject(4)
        builder.PrependUOffsetTRelativeSlot(0, items, 0)
        builder.PrependUint64Slot(1, block + len(body), 0)
        builder.PrependUint64Slot(2, block + len(body) + len(content), 0)
        builder.PrependUint8Slot(3, kind, 0)
        tables.append(builder.EndObject())
        body += content + bytes(-len(content) % block)
    listing = _table(builder, {0: _vector(builder, tables)})
    builder.Finish(_table(builder, {1: listing}))
    header = bytes(builder.Output())
    prefix = struct.pack("<8s3I4xQ", b"LITERTLM", 1, 7, 0, 32 + len(header))
    return (prefix + header).ljust(block, b"\0") + body


def _role(builder: flatbuffers.Builder, role: str) -> int:
    value = _table(builder, {0: builder.CreateString(role)})
    references = {0: builder.CreateString("model_type"), 2: value}
    return _table(builder, references, lambda: builder.PrependUint8Slot(1, _TEXT_VALUE, 0))


def _table(
    builder: flatbuffers.Builder,
    references: Mapping[int, int],
    add_numbers: Callable[[], None] = lambda: None,
) -> int:
    builder.StartObject(max(references) + 1)
    for field, offset in references.items():
        builder.PrependUOffsetTRelativeSlot(field, offset, 0)
    add_numbers()
    return int(builder.EndObject())


def _vector(builder: flatbuffers.Builder, tables: Sequence[int]) -> int:
    builder.StartVector(4, len(tables), 4)
    for offset in reversed(tables):
        builder.PrependUOffsetTRelative(offset)
    return int(builder.EndVector())
