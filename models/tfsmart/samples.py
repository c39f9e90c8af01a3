"""Draws scenes to try the app on: `python -m models.tfsmart.samples FOLDER`."""

from pathlib import Path

import click

from .scenes import draw_scene


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=4, type=click.IntRange(1), help="How many scenes to draw.")
def main(folder: Path, count: int) -> None:
    """Saves scenes that training never sees in FOLDER, each named after its plate."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        scene = draw_scene(f"sample {number}")
        path = folder / f"{scene.text}.{'jpg' if number else 'png'}"
        scene.image.save(path, optimize=True)
        click.echo(path)


if __name__ == "__main__":
    main()
