"""`tftrim convert`."""

from pathlib import Path

import click

from tftrim.cli.model_options import ModelOptions, converting, echo_notes, model_options
from tftrim.convert import convert_models
from tftrim.intake import inventory_of
from tftrim.output.publish import publish_models
from tftrim.scratch import scratch_folder
from tftrim.select import describe_missing, scan_index, unserved
from tftrim.tflite.folder import write_models


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the .tflite models.",
)
@model_options
def convert(paths: tuple[Path, ...], out: Path, options: ModelOptions) -> None:
    """Writes the models as .tflite files, and builds nothing.

    PATH is a model or a folder of models. The files are those that `build` writes to DIR/models.

    \b
    Examples:
      tftrim convert models/ --out converted
      tftrim convert net.pb --input x=1x32x32x1 --output logits --out converted
      tftrim convert net.keras --quantize int8 --calibration photos/ --out converted
    """
    sources = options.find(paths)
    with converting(sources):
        models = convert_models(sources)
    echo_notes(models)
    with scratch_folder() as staged:
        weights = {model.name: model.weights for model in models}
        write_models({model.name: model.content for model in models}, staged, weights)
        names = sorted(path.relative_to(staged) for path in staged.rglob("*") if path.is_file())
        publish_models(staged, out)
    for name in names:
        click.echo(f"{out / name}  {(out / name).stat().st_size:,} bytes")
    # Not an error: the app may register the op, or the model be meant for another runtime.
    index = scan_index()
    missing = unserved(inventory_of(models), index)
    if missing.needs:
        click.echo(f"Warning: {describe_missing(missing, index)}", err=True)
