"""Sorts the prepared models into those that have kernels and those that do not."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from tftrim.check.expected import model_path
from tftrim.inventory import take_inventory
from tftrim.select import scan_index, unserved, why_missing


def prepared_models(prepared: Path) -> dict[str, bytes]:
    folder = model_path(prepared, "any").parent
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.tflite"))}


def missing_kernels(models: Mapping[str, bytes]) -> dict[str, str]:
    """For each model that no build can serve, a message that says why."""
    index = scan_index()
    lines = defaultdict(list)
    missing = unserved(take_inventory(models), index)
    for need, names in missing.needs.items():
        line = f"No kernel for {missing.describe(need)}: {why_missing(need, index)}."
        for name in names:
            lines[name].append(line)
    return {name: "\n".join(reasons) for name, reasons in lines.items()}


def servable_models(prepared: Path) -> dict[str, bytes]:
    """The models to build a runtime for. The cases of the others will fail, each by name."""
    models = prepared_models(prepared)
    missing = missing_kernels(models)
    return {name: content for name, content in models.items() if name not in missing}
