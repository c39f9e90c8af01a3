"""Links Apple code as an app would, and re-wraps the result so that Linux can load it.

The linked image goes byte for byte into an ELF shared object, with its segments at their original
distances. Only the pointers that dyld would fix up become ELF relocations.
"""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import lief

from tftrim.check.execute.machines import find_apple_linker
from tftrim.check.execute.programs import runner_source
from tftrim.compile import ObjectCache, compile_units, find_toolchain, program_units
from tftrim.errors import TftrimError
from tftrim.link.linker import support_library
from tftrim.targets import Target

_POINTER_SIZE = 8
_PAGE_SIZE = 16384


def link_dylib(target: Target, inputs: Sequence[Path], names: Sequence[str], output: Path) -> None:
    """Links what `names` need from the objects and archives, with no flag that forces a load."""
    version = target.triple.split("-")[2].removeprefix(target.system)
    platform = f"{target.system}-simulator" if target.is_simulator else target.system
    command: list[str | Path] = [
        find_apple_linker() or "ld64.lld",
        *("-arch", target.architecture, "-platform_version", platform, version, version),
        *("-dylib", "-dead_strip", "-no_fixup_chains", "-undefined", "dynamic_lookup"),
        *(word for name in names for word in ("-u", f"_{name}")),
        *inputs,
        *("-o", output),
    ]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise TftrimError(f"{inputs[-1]}: does not link for {target}:\n{result.stderr.strip()}")


def wrap_as_elf(dylib: Path, names: Sequence[str], linux: Target, output: Path) -> None:
    """Writes a shared object for `linux` that exports those of `names` that the dylib defines."""
    binary = lief.parse(dylib)
    assert isinstance(binary, lief.MachO.Binary)
    folder, toolchain = output.parent, find_toolchain()
    image = _lay_out(binary)
    (folder / "image.bin").write_bytes(image)
    (folder / "image.s").write_text("\n".join(_assembly(binary, len(image), names)) + "\n")
    toolchain.run("clang", [f"--target={linux.triple}", "-c", "image.s", "-o", "image.o"], folder)
    units = program_units(linux, [runner_source("shims/apple.cc")])
    [shims] = compile_units(units, folder, cache=ObjectCache())
    support = support_library(linux, folder, ObjectCache())
    toolchain.run("ld.lld", ["-shared", "image.o", shims.path, support, "-o", output], folder)


def _lay_out(binary: lief.MachO.Binary) -> bytes:
    """The segments as they lie in memory. A dylib's addresses start at 0."""
    segments = [segment for segment in binary.segments if segment.name != "__LINKEDIT"]
    image = bytearray(max(segment.virtual_address + segment.virtual_size for segment in segments))
    for segment in segments:
        content = bytes(segment.content)
        image[segment.virtual_address : segment.virtual_address + len(content)] = content
    return bytes(image)


def _assembly(binary: lief.MachO.Binary, size: int, names: Sequence[str]) -> Iterator[str]:
    pointers = _pointers(binary)
    yield from ('.section .image, "awx"', f".balign {_PAGE_SIZE}", "image:")
    position = 0
    for address in [*sorted(pointers), size]:
        if address > position:
            yield f'.incbin "image.bin", {position}, {address - position}'
        if address in pointers:
            yield f".quad {pointers[address]}"
        position = address + _POINTER_SIZE

    defined = {symbol.name: symbol.value for symbol in binary.symbols if symbol.numberof_sections}
    for name in names:
        if f"_{name}" in defined:
            yield from (f".globl {name}", f".set {name}, image + {defined[f'_{name}']}")

    yield from ('.section .init_array, "aw"', f".balign {_POINTER_SIZE}")
    for section in binary.sections:
        if section.type == lief.MachO.Section.TYPE.MOD_INIT_FUNC_POINTERS:
            start = section.virtual_address
            for address in range(start, start + section.size, _POINTER_SIZE):
                yield f".quad {pointers[address]}"


def _pointers(binary: lief.MachO.Binary) -> Mapping[int, str]:
    """By address, what each pointer that dyld would set must hold, as assembly."""
    pointers = {}
    for relocation in binary.relocations:
        stored = binary.get_content_from_virtual_address(relocation.address, _POINTER_SIZE)
        pointers[relocation.address] = f"image + {int.from_bytes(stored, 'little')}"
    # Lazy pointers are bound at once. Weak definitions stay with the image's own.
    for binding in binary.dyld_info.bindings if binary.dyld_info else ():
        if binding.symbol and binding.binding_class != lief.MachO.DyldBindingInfo.CLASS.WEAK:
            name = str(binding.symbol.name).removeprefix("_")
            pointers[binding.address] = f'"{name}" + {binding.addend}'
    return pointers
