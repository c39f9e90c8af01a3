"""Downloads SmolLM2 and exports it with litert-torch. It runs in the exporter's environment."""

import importlib
import sys
from pathlib import Path

_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_FILES = (
    "config.json",
    "generation_config.json",
    "model.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
)
_PREFILL_TOKENS = 64
_CACHE_TOKENS = 512


def download(checkpoint: Path) -> None:
    from huggingface_hub import hf_hub_download

    for file in _FILES:
        hf_hub_download(_MODEL, file, local_dir=checkpoint)


def convert(checkpoint: Path, model: Path) -> None:
    # The exporter imports TensorFlow for the file's schema alone, which LiteRT has too.
    sys.modules["tensorflow.lite.python"] = importlib.import_module("ai_edge_litert")
    from litert_torch.generative.examples.smollm import smollm
    from litert_torch.generative.utilities import converter, export_config

    written = converter.convert_to_tflite(
        smollm.build_model_v2(str(checkpoint), mask_cache_size=_CACHE_TOKENS),
        output_path=str(model.parent),
        output_name_prefix="smollm2",
        prefill_seq_len=_PREFILL_TOKENS,
        kv_cache_max_len=_CACHE_TOKENS,
        quantize="none",
        export_config=export_config.ExportConfig(),
    )
    Path(written).replace(model)


def quantize(model: Path, recipe: str, quantized: Path) -> None:
    from ai_edge_quantizer import quantizer
    from ai_edge_quantizer import recipe as recipes

    result = quantizer.Quantizer(str(model), getattr(recipes, recipe)()).quantize()
    result.export_model(str(quantized), overwrite=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["download", checkpoint]:
            download(Path(checkpoint))
        case ["convert", checkpoint, model]:
            convert(Path(checkpoint), Path(model))
        case ["quantize", model, recipe, quantized]:
            quantize(Path(model), recipe, Path(quantized))
        case _:
            sys.exit("This is a part of run.py, which is the one to start.")
