"""`tftrim plan`."""

from pathlib import Path

import click

from tftrim.load import find_models, parse_cut
from tftrim.plan.output import publish_plan, summarize
from tftrim.plan.planner import make_plan

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--tf-source",
    required=True,
    metavar="TREE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A TensorFlow source tree, 1.x or 2.x. It is only read.",
)
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the list of sources, the headers and the projects.",
)
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="[MODEL::]NAME",
    help="With --output, leave out what only computes this node. Repeatable.",
)
@click.option(
    "--output",
    "outputs",
    multiple=True,
    metavar="[MODEL::]NAME",
    help="Keep only what these nodes need. Repeatable.",
)
@click.option("--app-config", type=_FILE, help="An app.cfg that names more sources.")
@click.option("--app", metavar="NAME", help="Which block of --app-config, if it has several.")
@click.option(
    "--link-log",
    "link_logs",
    multiple=True,
    type=_FILE,
    help="A failed link's output: add the sources that define its undefined symbols. Repeatable.",
)
@click.option(
    "--grappler/--no-grappler",
    default=True,
    help="Whether to keep the ops that Grappler's rewrites bring in. A mobile build has none.",
)
def plan(
    paths: tuple[Path, ...],
    tf_source: Path,
    out: Path,
    inputs: tuple[str, ...],
    outputs: tuple[str, ...],
    app_config: Path | None,
    app: str | None,
    link_logs: tuple[Path, ...],
    grappler: bool,
) -> None:
    """Plans a build of TensorFlow itself with only what the models need.

    PATH is a graph, a checkpoint, a SavedModel, a .tflite with Flex ops, or a folder of them.

    \b
    Examples:
      tftrim plan models/ --tf-source ~/tensorflow --out plan
      tftrim plan net.pb --output logits --tf-source ~/tensorflow --link-log link.txt --out plan
    """
    if app and not app_config:
        raise click.UsageError("--app names a block of an app.cfg. Give that with --app-config.")
    models = find_models(paths, parse_cut(inputs, outputs), needs_weights=False)
    planned = make_plan(
        models, tf_source, app_config=app_config, app=app, link_logs=link_logs, grappler=grappler
    )
    publish_plan(planned, out)
    click.echo("\n".join(summarize(planned)))
    click.echo(f"{out / 'plan.json'} says why each source was chosen.")
