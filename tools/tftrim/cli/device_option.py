"""The option that names a device."""

import click

from tftrim.check.execute import Device, find_device


def _find(_context: click.Context, _option: click.Parameter, text: str | None) -> Device | None:
    return None if text is None else find_device(text)


device_option = click.option(
    "--device",
    callback=_find,
    metavar="KIND[:ID]",
    help="Use an Android device (android[:SERIAL]) or a booted iOS simulator (ios-sim[:UDID]).",
)
