"""`tftrim doctor`."""

import dataclasses
import json
import sys
from collections.abc import Iterator, Sequence

import click

from tftrim.check.execute import Device
from tftrim.cli.device_option import device_option
from tftrim.columns import in_columns
from tftrim.doctor import Examination, examine
from tftrim.targets import resolve_targets

FORMAT_VERSION = 1


@click.command()
@click.option(
    "--require",
    "required_names",
    multiple=True,
    metavar="T[,T]",
    help="Fail unless these targets or groups can be built and run.",
)
@device_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def doctor(required_names: Sequence[str], device: Device | None, as_json: bool) -> None:
    """Says what can be built and run here, and what to install.

    \b
    Examples:
      tftrim doctor
      tftrim doctor --require host,android
      tftrim doctor --device android
    """
    required = {item.name for item in resolve_targets(required_names)} if required_names else set()
    found = examine(device)
    stored = {"format": "tftrim-doctor", "version": FORMAT_VERSION, **dataclasses.asdict(found)}
    click.echo(json.dumps(stored, indent=2) if as_json else "\n\n".join(_sections(found)))
    lacking = [tool.name for tool in found.tools if tool.is_required and not tool.found]
    lacking += [
        item.target
        for item in found.targets
        if not (item.runs if item.target in required else item.builds)
    ]
    if lacking:
        click.echo(f"Not ready: {', '.join(lacking)}.", err=True)
        sys.exit(1)


def _sections(found: Examination) -> Iterator[str]:
    lines = [f"tftrim {found.tftrim}, Python {found.python}, {found.machine}"]
    lines += [f"Device: {found.device}"] if found.device else []
    yield "\n".join([*lines, f"Object cache: {found.cache}"])
    targets = [
        [item.target, "yes" if item.builds else "no", item.how, item.remedy]
        for item in found.targets
    ]
    yield in_columns([["target", "builds", "runs", ""], *targets], "<<<<")
    tools = [[t.name, t.needed_for, t.found or f"Missing. {t.remedy}"] for t in found.tools]
    yield in_columns([["tool", "for", ""], *tools], "<<<")
