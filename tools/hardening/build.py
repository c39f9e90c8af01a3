"""Builds the runtime, with every op and optional part, under sanitizers.

The objects come from the compiler that builds the product, so they share its cache. That compiler
has no sanitizer libraries, so the system's clang compiles the hosted programs and links.
"""

import dataclasses
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tftrim.compile import (
    ObjectCache,
    Unit,
    compile_units,
    core_units,
    program_units,
    selected_units,
)
from tftrim.compile.flags import INSTRUCTION_SET_FLAGS
from tftrim.compile.units import instruction_set_of
from tftrim.errors import TftrimError
from tftrim.generate import generate
from tftrim.layout import runtime_dir
from tftrim.options import API_PARTS
from tftrim.recipe import Recipe
from tftrim.select import scan_index
from tftrim.select.dependencies import support_sources
from tftrim.select.parts import part_sources
from tftrim.targets import host_target

NATIVE = Path(__file__).absolute().parent / "native"
_CLANG_NAMES = ("clang++-19", "clang++")
_READABLE_STACKS = ("-gline-tables-only", "-fno-omit-frame-pointer", "-fasynchronous-unwind-tables")


@dataclass(frozen=True)
class Flavor:
    sanitizers: str
    flags: tuple[str, ...]


# Cheap enough to leave in, so that the suites and the fuzzer share their objects.
_COVERAGE = "-fsanitize-coverage=inline-8bit-counters,pc-table"
_ADDRESS_FLAGS = ("-DTFTRIM_GUARD_TENSORS", "-fno-sanitize-recover=all", _COVERAGE)
ADDRESS = Flavor("address,undefined", ("-O1", *_ADDRESS_FLAGS))
# Builds five times as fast, and runs slower.
QUICK_ADDRESS = Flavor("address,undefined", ("-O0", *_ADDRESS_FLAGS))
# ThreadSanitizer ignores accesses of over 16 bytes. So it instruments loops before they become
# vector code, and what it builds is run on the baseline instruction set.
THREAD = Flavor("thread", ("-O1", "-mllvm", "-sanitizer-early-opt-ep"))


def whole_recipe() -> Recipe:
    kernels = scan_index().kernels
    modules = tuple(sorted({kernel.source for kernel in kernels}))
    support = support_sources(runtime_dir(), modules) + part_sources(runtime_dir(), API_PARTS)
    return Recipe(kernels=kernels, modules=modules, support=support)


def compile_runtime(flavor: Flavor, folder: Path, without: Sequence[str] = ()) -> list[Path]:
    """The object files. `without` names sources for which the program has its own."""
    target, recipe = host_target(), whole_recipe()
    generate(recipe, folder / "generated")
    units = [*core_units(target), *selected_units(target, recipe, folder / "generated")]
    # Less is inlined here, and the linker keeps the first copy of an inline function.
    units.sort(key=_demands)
    wanted = [_instrumented(unit, flavor) for unit in units if unit.name not in without]
    return [item.path for item in compile_units(wanted, folder, cache=ObjectCache())]


def compile_clients(
    flavor: Flavor, sources: Sequence[Path], folder: Path, flags: Sequence[str] = ()
) -> list[Path]:
    """Freestanding sources that drive the runtime. They are checked, but add no coverage."""
    units = program_units(host_target(), sources, extra_flags=flags)
    uncounted = tuple(flag for flag in flavor.flags if flag != _COVERAGE)
    flavor = dataclasses.replace(flavor, flags=uncounted)
    instrumented = [_instrumented(unit, flavor) for unit in units]
    return [item.path for item in compile_units(instrumented, folder, cache=ObjectCache())]


def compile_hosted(name: str, folder: Path) -> Path:
    """A source of `native/` that uses the C++ library. It is not instrumented."""
    output = folder / f"{name}.o"
    _run_system_clang(["-std=c++20", "-O1", f"-I{folder}", "-c", NATIVE / name], output)
    return output


def link_program(
    flavor: Flavor, objects: Sequence[Path], output: Path, flags: Sequence[str] = ()
) -> Path:
    _run_system_clang([f"-fsanitize={flavor.sanitizers}", "-fuse-ld=lld", *flags, *objects], output)
    return output


def build_misuse(flavor: Flavor, folder: Path) -> Path:
    """A program with faults that the flavor must report."""
    client = compile_clients(flavor, [NATIVE / "misuse.cc"], folder)
    return link_program(flavor, [*compile_runtime(flavor, folder), *client], folder / "misuse")


def build_shortages(flavor: Flavor, folder: Path) -> Path:
    """A program that refuses each request for memory or a thread in turn."""
    objects = compile_runtime(flavor, folder, without=["platform/memory.cc"])
    objects += compile_clients(flavor, [NATIVE / "shortages.cc"], folder)
    return link_program(flavor, objects, folder / "shortages", ["-Wl,--wrap=pthread_create"])


def _instrumented(unit: Unit, flavor: Flavor) -> Unit:
    added = (f"-fsanitize={flavor.sanitizers}", *flavor.flags, *_READABLE_STACKS)
    # Instrumented loops cannot be vectorized as their pragmas ask.
    return dataclasses.replace(unit, flags=(*unit.flags, *added, "-Wno-pass-failed"))


def _demands(unit: Unit) -> int:
    return len(INSTRUCTION_SET_FLAGS.get(instruction_set_of(unit.name) or "", ()))


def _run_system_clang(arguments: Sequence[str | Path], output: Path) -> None:
    clang = next(filter(None, map(shutil.which, _CLANG_NAMES)), None)
    if clang is None:
        raise TftrimError("Clang is missing. Run: ./bazelw --install-emulators")
    command = [clang, *arguments, "-o", output]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise TftrimError(f"{output.name} does not build:\n{result.stderr}")
