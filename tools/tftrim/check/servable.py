"""Sorts the prepared models into those that have kernels and those that do not."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from tftrim.check.expected import models_folder
from tftrim.inventory import take_inventory
from tftrim.select import scan_index, unserved, why_missing
from tftrim.tflite.folder import read_models


def prepared_models(prepared: Path) -> dict[str, bytes]:
    return read_models(models_folder(prepared))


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
