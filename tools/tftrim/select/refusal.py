"""Says why needs cannot be served, and what to do about it."""

from tftrim.inventory import Inventory, Need
from tftrim.select.index import Index, signature_of
from tftrim.tflite.model import CUSTOM_PREFIX
from tftrim.tflite.storage import A4W2_SPECS, MULTI_AXIS, UNKNOWN_SPEC

_FLEX_PREFIX = CUSTOM_PREFIX + "Flex"


def describe_missing(missing: Inventory, index: Index) -> str:
    lines = ["The runtime has no kernel for these ops:"]
    for need, models in missing.needs.items():
        where = f"{missing.describe(need)} in {', '.join(models)}"
        lines.append(f"  {where}: {why_missing(need, index)}")
    lines.append("Change the model to do without them, or add a kernel: see docs/add-an-op.md.")
    return "\n".join(lines)


def why_missing(need: Need, index: Index) -> str:
    kernels = index.kernels_for(need.op)
    if need.op.startswith(_FLEX_PREFIX):
        return "a TensorFlow op with no builtin, which only full TensorFlow runs"
    if not kernels and need.op.startswith(CUSTOM_PREFIX):
        return "an unknown custom op; if the app registers it, name it with --custom-op"
    if not kernels:
        return "not implemented"
    storages = {name.split()[0] for name in (*need.inputs, *need.outputs)}
    if MULTI_AXIS in storages:
        return "LiteRT has no CPU kernel for multi-axis quantization either; use blocks or channels"
    if UNKNOWN_SPEC in storages:
        return f"its quant_spec is not {' or '.join(A4W2_SPECS)}; export it without one"
    versions = [kernel.max_version for kernel in kernels if signature_of(kernel).accepts(need)]
    if versions:
        return f"implemented up to version {max(versions)}; convert it with TensorFlow 2.21"
    if need.op == "FULLY_CONNECTED" and "blockwise" in storages:
        return "a block size needs int4 or int2 weights and a float input, or else a block shape"
    return "not implemented for these types"
