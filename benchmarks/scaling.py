"""Shows how load time and memory grow with a model, and how long a build takes."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import numpy as np

from tftrim.tflite.model import write_model
from tftrim.tflite.schema import schema

_MODEL = click.Path(exists=True, path_type=Path)
_TFTRIM = (sys.executable, "-m", "tftrim")


def chain_of_layers(layers: int, width: int) -> bytes:
    """FULLY_CONNECTED nodes, each with a square matrix of its own."""
    fb = schema()
    graph = fb.SubGraphT(tensors=[fb.TensorT(shape=[1, width])], inputs=[0], operators=[])
    buffers = [fb.BufferT()]
    weights = np.full(width * width, 1 / width, np.float32).view(np.uint8)
    for at in range(0, 2 * layers, 2):
        graph.tensors.append(fb.TensorT(shape=[width, width], buffer=len(buffers)))
        graph.tensors.append(fb.TensorT(shape=[1, width]))
        graph.operators.append(fb.OperatorT(inputs=[at, at + 1, -1], outputs=[at + 2]))
        buffers.append(fb.BufferT(data=weights))
    graph.outputs = [2 * layers]
    op = fb.BuiltinOperator.FULLY_CONNECTED
    codes = [fb.OperatorCodeT(builtinCode=op, deprecatedBuiltinCode=op)]
    return write_model(
        fb.ModelT(version=3, operatorCodes=codes, subgraphs=[graph], buffers=buffers)
    )


@click.command()
@click.argument("first", type=_MODEL)
@click.argument("second", type=_MODEL)
@click.option(
    "--scale", type=click.IntRange(1), default=10, help="1 makes models a tenth the size."
)
def main(first: Path, second: Path, scale: int) -> None:
    """FIRST is built from an empty cache, and then SECOND as another app."""
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        work = Path(folder)
        for size in (scale, 10 * scale):
            (work / f"nodes_{100 * size}.tflite").write_bytes(chain_of_layers(100 * size, 4))
            (work / f"weights_{size}_mb.tflite").write_bytes(chain_of_layers(size, 500))
        subprocess.run([*_TFTRIM, "bench", work], check=True)
        environment = {**os.environ, "TFTRIM_CACHE_DIR": str(work / "cache")}
        for label, model in (("From a cold cache", first), ("A second app", second)):
            options = ["--target", "android-arm64", "--out", str(work / label)]
            began = time.perf_counter()
            subprocess.run([*_TFTRIM, "build", model, *options], env=environment, check=True)
            click.echo(f"{label}: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
