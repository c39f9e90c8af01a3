"""Says why needs cannot be served, and what to do about it."""

from tftrim.inventory import Inventory, Need
from tftrim.select.index import Index, signature_of
from tftrim.tflite.model import CUSTOM_PREFIX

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
    versions = [kernel.max_version for kernel in kernels if signature_of(kernel).accepts(need)]
    if versions:
        return f"implemented up to version {max(versions)}; convert it with TensorFlow 2.21"
    return "not implemented for these types"
