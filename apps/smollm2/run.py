"""Answers a prompt with SmolLM2-135M-Instruct, on a runtime that tftrim builds for it.

The first run installs, downloads, exports and builds. Later ones keep what is finished.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from steps import StepError, Steps, own_environment

_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parents[1]
_EXPORT = _HERE / "export.py"
_RECIPES = {"int8": "dynamic_wi8_afp32", "int4": "dynamic_wi4b32_afp32"}
_PYTHONS = ((3, 11), (3, 12), (3, 13))


def _export(steps: Steps, python: Path, checkpoint: Path, weights: str) -> Path:
    steps.run(
        "download",
        [python, _EXPORT, "download", checkpoint],
        inputs=[_EXPORT],
        output=checkpoint / "model.safetensors",
    )
    exported = steps.folder / "smollm2_float32.tflite"
    steps.run(
        "export-float32",
        [python, _EXPORT, "convert", checkpoint, exported],
        inputs=[steps.stamp("install-exporter"), steps.stamp("download")],
        output=exported,
    )
    if weights not in _RECIPES:
        return exported
    quantized = steps.folder / f"smollm2_{weights}.tflite"
    steps.run(
        f"export-{weights}",
        [python, _EXPORT, "quantize", exported, _RECIPES[weights], quantized],
        inputs=[steps.stamp("export-float32")],
        output=quantized,
    )
    return quantized


def _build(steps: Steps, model: Path, weights: str) -> Path:
    python = steps.install("tftrim", _ROOT / "pyproject.toml")
    dist = steps.folder / f"dist_{weights}"
    sources = [*_ROOT.glob("runtime/**/*"), *_ROOT.glob("tools/tftrim/**/*")]
    sources = sorted(file for file in sources if file.is_file() and file.suffix != ".pyc")
    steps.run(
        f"build-{weights}",
        [python, "-m", "tftrim", "build", model, "--target=host", "--out", dist],
        inputs=[steps.stamp(f"export-{weights}"), *sources],
        output=dist / "selection.json",
        variables={"PYTHONPATH": str(_ROOT / "tools")},
    )
    [library] = dist.glob("*/libtensorflowlite_c.a")
    source, program = _HERE / "generate.c", steps.folder / f"generate_{weights}"
    compiler: list[str | Path] = [python, "-m", "ziglang", "cc", "-O2", "-I", dist / "include"]
    steps.run(
        f"link-{weights}",
        [*compiler, source, library, "-o", program],
        inputs=[source, library],
        output=program,
    )
    return program


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 1000):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 1000")
    return int(text)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("prompt", nargs="?", default="Why is the sky blue?", help="what to ask")
    add("--tokens", type=_count, default=100, help="the most tokens to generate")
    add("--weights", choices=["float32", *_RECIPES], default="float32", help="their type")
    add("--threads", type=_count, default=2, help="for the runtime")
    add("--compare", action="store_true", help="fail unless PyTorch gives the same tokens")
    add("--out", type=Path, default=_ROOT / "out/smollm2", help="where to keep everything")
    arguments = parser.parse_args()
    if sys.version_info[:2] not in _PYTHONS:
        parser.error("the exporter and tftrim together need Python 3.11, 3.12 or 3.13")
    return arguments


def main() -> int:
    arguments = _parse_arguments()
    steps = Steps(arguments.out.resolve())
    python = steps.install("exporter", _HERE / "requirements.txt")
    checkpoint = steps.folder / "checkpoint"
    model = _export(steps, python, checkpoint, arguments.weights)
    program = _build(steps, model, arguments.weights)
    mode = "compare" if arguments.compare else "answer"
    settings = [str(arguments.threads), str(arguments.tokens), mode]
    return subprocess.run(
        [python, _HERE / "chat.py", checkpoint, program, model, *settings],
        input=arguments.prompt.encode(errors="replace"),
        env=own_environment(),
    ).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (StepError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
