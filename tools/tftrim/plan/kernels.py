"""Chooses the kernels that serve the ops."""

from collections.abc import Iterable, Sequence

from tftrim.errors import TftrimError
from tftrim.plan.needs import REWRITTEN_AWAY, Use
from tftrim.plan.scan.index import Index, rank
from tftrim.plan.scan.tree import Tree
from tftrim.plan.scan.units import Kernel

_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (2, 4, 8, 16, 32, 64)]
_SAME_NAME = "float double half bfloat16 bool string complex64 complex128 float8_e5m2 float8_e4m3fn"
_TYPES = {
    **{name: name for name in (*_SAME_NAME.split(), *_INTEGERS)},
    **{f"q{name}": f"q{name}" for name in _INTEGERS},
    **{f"{name}_t": name for name in _INTEGERS},
    "tstring": "string",
    "ResourceHandle": "resource",
    "Variant": "variant",
    "complex<float>": "complex64",
    "complex<double>": "complex128",
}
"""A graph's name for each C++ type. A kernel for any other type is kept, to be safe."""


def choose_kernels(uses: Iterable[Use], index: Index, tree: Tree) -> dict[Use, list[Kernel]]:
    """One error lists every op that the tree cannot run."""
    chosen = {}
    missing: dict[str, list[str]] = {}
    for use in uses:
        kernels = _best([k for k in index.kernels.get(use.op, ()) if _serves(k, use)])
        if use.op in index.definitions and (kernels or use.op in REWRITTEN_AWAY):
            chosen[use] = kernels
        elif not use.is_optional:
            missing.setdefault(_lack(use, index), []).append(use.reason)
    if missing:
        lines = [
            f"  {lack}; needed by {', '.join(dict.fromkeys(by))}" for lack, by in missing.items()
        ]
        raise TftrimError(
            "\n".join([f"{tree.root} cannot run these ops:", *lines])
            + "\nName their sources in app.cfg's [insert] block, leave them out with --output, "
            "or use a newer tree."
        )
    return chosen


def _serves(kernel: Kernel, use: Use) -> bool:
    wanted = dict(use.types)
    return all(
        _TYPES.get(cpp_type.rpartition("::")[2], wanted[key]) == wanted[key]
        for key, cpp_type in kernel.constraints
        if key in wanted
    )


def _best(kernels: Sequence[Kernel]) -> list[Kernel]:
    def order(kernel: Kernel) -> tuple[int, bool]:
        return rank(kernel.source), kernel.is_fallback

    best = min(map(order, kernels), default=None)
    return [kernel for kernel in kernels if order(kernel) == best]


def _lack(use: Use, index: Index) -> str:
    if use.op not in index.kernels:
        return f"{use.op}: no CPU kernel" + (
            "" if use.op in index.definitions else " or definition"
        )
    if use.op not in index.definitions:
        return f"{use.op}: no definition"
    return f"{use.op}: no CPU kernel for {', '.join('='.join(pair) for pair in use.types)}"
