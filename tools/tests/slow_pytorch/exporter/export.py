"""Exports one model in several precisions: export.py FOLDER MODULE.FUNCTION:PRECISION,...

It runs in the exporter's environment, and keeps the files that are there already.
"""

import importlib
import sys
import traceback
from pathlib import Path

import litert_torch
import torch
from ai_edge_quantizer import quantizer, recipe

_RECIPES = {
    "int8": recipe.dynamic_wi8_afp32,
    "int4": recipe.dynamic_wi4_afp32,
    "int4_blocks": recipe.dynamic_wi4b32_afp32,
    "int8_weights": recipe.weight_only_wi8_afp32,
    "int4_weights": recipe.weight_only_wi4_afp32,
    "int8_static": recipe.static_wi8_ai8,
    "int16_static": recipe.static_wi8_ai16,
}


def convert(signatures, path, **settings):
    converter = litert_torch
    for key, (module, inputs) in signatures.items():
        converter = converter.signature(key, module.eval(), sample_kwargs=inputs)
    converter.convert(**settings).export(str(path))


def _as_exported(value):
    return value.int() if value.dtype == torch.int64 else value


def quantize(signatures, source, precision, path):
    tool = quantizer.Quantizer(str(source), _RECIPES[precision]())
    ranges = None
    if tool.need_calibration:
        samples = {
            key: [{name: _as_exported(value).numpy() for name, value in inputs.items()}]
            for key, (_, inputs) in signatures.items()
        }
        ranges = tool.calibrate(samples, num_threads=1)
    tool.quantize(ranges).export_model(str(path), overwrite=True)


def export(folder, model, precisions):
    family, name = model.split(".")
    paths = {precision: folder / f"{name}_{precision}.tflite" for precision in precisions}
    missing = {precision: path for precision, path in paths.items() if not path.exists()}
    if not missing:
        return
    torch.manual_seed(0)
    signatures = getattr(importlib.import_module(family), name)()
    for precision, path in missing.items():
        if precision == "float":
            convert(signatures, path)
        elif precision == "float_x64":
            convert(signatures, path, enable_x64=True)
        else:
            quantize(signatures, paths["float"], precision, path)


if __name__ == "__main__":
    for wanted in sys.argv[2:]:
        model, precisions = wanted.split(":")
        try:
            export(Path(sys.argv[1]), model, precisions.split(","))
        except Exception:  # The test of this model will miss its file. The others go on.
            print(f"{model} was not exported:", file=sys.stderr)
            traceback.print_exc()
