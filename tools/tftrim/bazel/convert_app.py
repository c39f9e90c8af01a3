"""Converts an app's models into its output folder."""

from pathlib import Path

from tftrim.bazel.models import Sources, read_record, write_record
from tftrim.bazel.step import Message, run_step
from tftrim.errors import TftrimError
from tftrim.intake import convert_servable
from tftrim.tflite.folder import write_models


class Request(Message):
    sources: Sources
    converted: tuple[Path, ...]
    """The records of `tf_model` targets."""
    models: Path
    record: Path
    custom_ops: tuple[str, ...] = ()


def convert_app(request: Request) -> None:
    ready = [model for record in request.converted for model in read_record(record)]
    sources = request.sources.find()
    names = [source.name.casefold() for source in sources]
    for model in ready:
        if model.name.casefold() in names:
            raise TftrimError(f"Two models are named '{model.name}'. Rename the tf_model.")
        names.append(model.name.casefold())

    models = [*ready, *convert_servable(sources, request.custom_ops)]
    weights = {model.name: model.weights for model in models}
    write_models({model.name: model.content for model in models}, request.models, weights)
    write_record(models, request.record)


if __name__ == "__main__":
    run_step(Request, convert_app)
