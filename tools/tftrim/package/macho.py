"""What Apple's packages need done to Mach-O files."""

import struct
from collections.abc import Iterator, Mapping

from tftrim.targets import Architecture

_FAT_MAGIC = 0xCAFEBABE
_FAT_HEADER, _FAT_SLICE = struct.Struct(">2I"), struct.Struct(">5I")
_ALIGNMENT_BITS = 3
_CPUS: dict[Architecture, tuple[int, int]] = {"x86_64": (0x01000007, 3), "arm64": (0x0100000C, 0)}

_COMMAND_COUNT_OFFSET, _HEADER_SIZE = 16, 32
_LC_SYMTAB = 2
_SYMBOL = struct.Struct("<IBBHQ")
_EXPORTED = 0x0F  # N_SECT and N_EXT, without N_PEXT, which hidden names have.
_REFERENCED_DYNAMICALLY, _N_WEAK_DEF = 0x10, 0x80


def fat_file(slices: Mapping[Architecture, bytes]) -> bytes:
    """What `lipo -create` makes."""
    header, body = _FAT_HEADER.pack(_FAT_MAGIC, len(slices)), b""
    start = _FAT_HEADER.size + _FAT_SLICE.size * len(slices)
    for architecture, content in sorted(slices.items()):
        body += bytes(-(start + len(body)) % (1 << _ALIGNMENT_BITS))
        offset = start + len(body)
        header += _FAT_SLICE.pack(*_CPUS[architecture], offset, len(content), _ALIGNMENT_BITS)
        body += content
    return header + body


def slice_of(content: bytes, architecture: Architecture) -> bytes:
    """What `lipo -thin` takes out. A file that is not fat is its own one slice."""
    magic, count = _FAT_HEADER.unpack_from(content)
    if magic != _FAT_MAGIC:
        return content
    for index in range(count):
        entry = _FAT_SLICE.unpack_from(content, _FAT_HEADER.size + index * _FAT_SLICE.size)
        cpu, _, offset, size, _ = entry
        if cpu == _CPUS[architecture][0]:
            return content[offset : offset + size]
    raise LookupError(f"it has no slice for {architecture}")


def keep_exports(object_file: bytes) -> tuple[bytes, list[str]]:
    """Marks and names an object's exports, which neither the linker nor `strip` then drops."""
    marked, names = bytearray(object_file), []
    for offset, strings in _symbols(object_file):
        name, kind, section, description, value = _SYMBOL.unpack_from(marked, offset)
        if kind == _EXPORTED and not description & _N_WEAK_DEF:
            description |= _REFERENCED_DYNAMICALLY
            _SYMBOL.pack_into(marked, offset, name, kind, section, description, value)
            text = marked[strings + name : marked.index(0, strings + name)]
            names.append(text.decode().removeprefix("_"))
    return bytes(marked), names


def _symbols(object_file: bytes) -> Iterator[tuple[int, int]]:
    """The offset of each symbol, and that of the table of names."""
    [commands] = struct.unpack_from("<I", object_file, _COMMAND_COUNT_OFFSET)
    offset = _HEADER_SIZE
    for _ in range(commands):
        command, size = struct.unpack_from("<2I", object_file, offset)
        if command == _LC_SYMTAB:
            first, count, strings = struct.unpack_from("<3I", object_file, offset + 8)
            yield from ((first + index * _SYMBOL.size, strings) for index in range(count))
        offset += size
