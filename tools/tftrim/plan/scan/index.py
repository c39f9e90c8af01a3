"""Which file of a tree defines each op, and which register its CPU kernels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tftrim.plan.scan.tree import CORE, KERNELS, Tree
from tftrim.plan.scan.units import Kernel, UnitReader

_SCANNED = (CORE, "tensorflow/c/kernels", "tensorflow/compiler/jit", "tensorflow/contrib")
# Elsewhere, a source that registers something says so itself; reading the rest would only be slow.
_SIGNS = ("REGISTER_OP", "REGISTER_SYSTEM", "REGISTER_KERNEL", "TF_NewKernel", "TF_NewOpDef")
_ALWAYS_READ = ("/kernels/", "/ops/")


@dataclass(frozen=True)
class Index:
    definitions: Mapping[str, Sequence[str]]
    """The sources that define each op."""
    kernels: Mapping[str, Sequence[Kernel]]
    """By op."""

    @property
    def kernel_sources(self) -> set[str]:
        return {kernel.source for kernels in self.kernels.values() for kernel in kernels}

    @property
    def op_sources(self) -> set[str]:
        return {source for sources in self.definitions.values() for source in sources}


def scan(tree: Tree, app_sources: Iterable[str] = ()) -> Index:
    reader = UnitReader(tree)
    definitions: dict[str, list[str]] = defaultdict(list)
    kernels: dict[str, list[Kernel]] = defaultdict(list)
    sources = [name for name in tree.sources(*_SCANNED) if _may_register(tree, name)]
    for source in dict.fromkeys([*sources, *app_sources]):
        unit = reader.read(source)
        for op in dict.fromkeys(unit.ops):
            definitions[op].append(source)
        for kernel in dict.fromkeys(unit.kernels):
            kernels[kernel.op].append(kernel)
    return Index(dict(definitions), dict(kernels))


def rank(source: str) -> int:
    """Of several sources that register the same thing, those of the lowest rank are meant."""
    if "mkl" in source:
        return 2
    return 0 if source.startswith((f"{KERNELS}/", f"{CORE}/ops/")) else 1


def _may_register(tree: Tree, source: str) -> bool:
    if any(folder in source for folder in _ALWAYS_READ):
        return True
    text = tree.read(source)
    return any(sign in text for sign in _SIGNS)
