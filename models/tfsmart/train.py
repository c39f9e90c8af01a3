"""Trains both models and saves them: `python -m models.tfsmart.train FOLDER`."""

from pathlib import Path

import click
import tensorflow as tf

from .saving import save_finder, save_reader
from .scenes import draw_scene
from .training import train_finder, train_reader


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", default=12_000, type=click.IntRange(2), help="How many scenes to draw.")
@click.option("--steps", default=5_000, type=click.IntRange(20), help="Batches for each model.")
def main(folder: Path, scenes: int, steps: int) -> None:
    """Draws scenes, trains the plate finder and the plate reader, and saves both in FOLDER."""
    # One thread sums in one order, so a second run gives the same weights.
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    folder.mkdir(parents=True, exist_ok=True)

    click.echo(f"Drawing {scenes} scenes")
    drawn = [draw_scene(f"training {n}", with_plate=n % 10 != 0) for n in range(scenes)]
    click.echo("Training the finder")
    save_finder(train_finder(drawn, steps), folder)
    click.echo("Training the reader")
    save_reader(train_reader(drawn, steps), folder)


if __name__ == "__main__":
    main()
