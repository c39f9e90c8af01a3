"""Sorts the prepared models into those that have kernels and those that do not."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from tftrim.check.expected import Expectation, models_folder, read_expectations
from tftrim.inventory import Inventory, take_inventory
from tftrim.select import scan_index, unserved, why_missing
from tftrim.tflite.folder import read_models
from tftrim.tflite.model import CUSTOM_PREFIX


def prepared_models(prepared: Path) -> dict[str, bytes]:
    return read_models(models_folder(prepared))


def missing_kernels(
    models: Mapping[str, bytes], with_app_ops: Collection[str] = ()
) -> dict[str, str]:
    """For each model that no build can serve, a message that says why.

    The models named in `with_app_ops` need no kernel for a custom op.
    """
    index = scan_index()
    lines = defaultdict(list)
    missing = _unserved(models)
    for need, names in missing.needs.items():
        line = f"No kernel for {missing.describe(need)}: {why_missing(need, index)}."
        for name in names:
            if not (name in with_app_ops and need.op.startswith(CUSTOM_PREFIX)):
                lines[name].append(line)
    return {name: "\n".join(reasons) for name, reasons in lines.items()}


def apps_ops(models: Mapping[str, bytes]) -> dict[str, set[str]]:
    """For each model that has any, the custom ops that the runtime has no kernel for."""
    ops = defaultdict(set)
    for need, names in _unserved(models).needs.items():
        for name in names if need.op.startswith(CUSTOM_PREFIX) else ():
            ops[name].add(need.op.removeprefix(CUSTOM_PREFIX))
    return dict(ops)


def servable_models(prepared: Path, cases: Sequence[Expectation] | None = None) -> dict[str, bytes]:
    """The models to build a runtime for. The cases of the others will fail, each by name."""
    models = prepared_models(prepared)
    cases = read_expectations(prepared) if cases is None else cases
    with_app_ops = {case.model for case in cases if case.model and case.app_ops}
    missing = missing_kernels(models, with_app_ops)
    return {name: content for name, content in models.items() if name not in missing}


def _unserved(models: Mapping[str, bytes]) -> Inventory:
    return unserved(take_inventory(models), scan_index())
