"""Converts, cuts and quantizes one model."""

import dataclasses
from pathlib import Path

from tftrim.bazel.models import Sources, write_record
from tftrim.bazel.step import Message, run_step
from tftrim.convert import convert_models
from tftrim.errors import TftrimError
from tftrim.load import Quantization


class Request(Message):
    sources: Sources
    quantize: str
    calibration: tuple[Path, ...]
    pixel_range: tuple[float, float]
    model: Path
    report: Path
    record: Path


def convert_model(request: Request) -> None:
    quantization = None
    if request.quantize:
        quantization = Quantization(request.quantize, request.calibration, request.pixel_range)
    sources = request.sources.find(quantization)
    name = request.model.stem
    if len(sources) != 1:
        raise TftrimError(
            f"The tf_model '{name}' has {len(sources)} models in its srcs: "
            f"{', '.join(str(source.location) for source in sources)}. "
            "Give each a tf_model of its own."
        )
    [converted] = convert_models(sources)
    request.model.write_bytes(converted.content)
    request.report.write_text("".join(f"{remark}\n" for remark in converted.remarks), "utf-8")
    write_record([dataclasses.replace(converted, name=name)], request.record)
    if converted.accuracy:
        print(f"{name}: {converted.accuracy.describe()}")


if __name__ == "__main__":
    run_step(Request, convert_model)
