"""The kernels that `--extra-op` names, for models not yet known and graphs built by hand."""

import difflib

from tftrim.errors import TftrimError
from tftrim.recipe import Kernel
from tftrim.select.index import Index
from tftrim.tflite.model import CUSTOM_PREFIX
from tftrim.tflite.types import BY_SHORT_NAME

_EVERY_OP = "ALL"


def extra_kernels(request: str, index: Index) -> tuple[Kernel, ...]:
    """`request` is an op or `all`, alone or with a type: `RESIZE_BILINEAR:float32` or `:f32`."""
    prefix = CUSTOM_PREFIX if request.startswith(CUSTOM_PREFIX) else ""
    name, _, wanted = request.removeprefix(prefix).strip().partition(":")
    op = prefix + name if prefix else name.upper()
    kernels = index.kernels if op == _EVERY_OP else index.kernels_for(op)
    if not kernels:
        similar = difflib.get_close_matches(op, {kernel.op for kernel in index.kernels}, n=1)
        remedy = f"Did you mean {similar[0]}?" if similar else "docs/ops.md lists the ops."
        raise TftrimError(f"The extra op '{request}' is not one that the runtime has. {remedy}")
    names = {kernel: BY_SHORT_NAME[kernel.type].name for kernel in kernels}
    chosen = tuple(kernel for kernel in kernels if wanted in ("", kernel.type, names[kernel]))
    if not chosen:
        types = ", ".join(sorted(set(names.values())))
        raise TftrimError(f"The extra op {op} has no kernel for '{wanted}'. Use one of {types}.")
    return chosen
