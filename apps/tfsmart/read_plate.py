"""Prints the licence plate in an image, with the host's build of the app.

Pillow decodes the file; all else is done by the code that runs on the device.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from pathlib import Path

import click
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from tftrim.errors import TftrimError
from tftrim.targets import host_target

_REBUILD = "Build the app with `./bazelw build //apps/tfsmart:host`."
_LONGEST_SIDE = 1 << 16


class _Image(ctypes.Structure):
    """TfsmartImage in tfsmart.h."""

    _fields_ = (
        ("pixels", ctypes.c_char_p),
        ("width", ctypes.c_int32),
        ("height", ctypes.c_int32),
        ("row_bytes", ctypes.c_int32),
    )


class _Plate(ctypes.Structure):
    """TfsmartPlate in tfsmart.h."""

    _fields_ = (("text", ctypes.c_char * 36), ("box", ctypes.c_float * 4))


class _Status(IntEnum):
    """TfsmartStatus in tfsmart.h."""

    OK = 0
    NO_PLATE = 1
    BAD_ARGUMENT = 2
    WRONG_MODEL = 3
    RUNTIME_ERROR = 4


class PlateReader:
    """The app's library with its two models loaded. Close it when done."""

    def __init__(self, build: Path) -> None:
        self._build = build
        self._library = _load_library(build)
        with ExitStack() as stack:
            self._finder = stack.enter_context(self._interpreter("plate_finder"))
            self._reader = stack.enter_context(self._interpreter("plate_reader"))
            self._interpreters = stack.pop_all()

    def read(self, grey: Image.Image) -> str | None:
        """The plate in an image of mode L, or None if it shows none."""
        image = _Image(grey.tobytes(), grey.width, grey.height, grey.width)
        plate = _Plate()
        status = self._library.TfsmartReadPlate(
            self._finder, self._reader, ctypes.byref(image), ctypes.byref(plate)
        )
        if status not in (_Status.OK, _Status.NO_PLATE):
            cause = _Status(status).name.lower().replace("_", " ")
            raise TftrimError(f"{self._build}: the plate reader failed ({cause}). {_REBUILD}")
        return plate.text.decode() or None

    def close(self) -> None:
        self._interpreters.close()

    @contextmanager
    def _interpreter(self, name: str) -> Iterator[ctypes.c_void_p]:
        path = self._build / "models" / f"{name}.tflite"
        model = ctypes.c_void_p(self._library.TfLiteModelCreateFromFile(os.fsencode(path)))
        if not model:
            raise TftrimError(f"{path}: the model is missing or damaged. {_REBUILD}")
        interpreter = ctypes.c_void_p(self._library.TfLiteInterpreterCreate(model, None))
        self._library.TfLiteModelDelete(model)
        if not interpreter:
            raise TftrimError(f"{path}: the library was built for other models. {_REBUILD}")
        try:
            yield interpreter
        finally:
            self._library.TfLiteInterpreterDelete(interpreter)


def _load_library(build: Path) -> ctypes.CDLL:
    host = host_target()
    if host.shared_library is None:
        raise TftrimError(
            f"read_plate loads a shared library, and {host.name} has only a static one. "
            "Link that into a program of your own, and call the function in tfsmart.h."
        )
    path = build / host.name / host.shared_library
    try:
        library = ctypes.CDLL(str(path.absolute()))
    except OSError as error:
        raise TftrimError(f"Cannot load the app's library: {error}. {_REBUILD}") from error
    if not hasattr(library, "TfsmartReadPlate"):
        raise TftrimError(f"{path}: built without the sources in tfsmart's app.cfg. {_REBUILD}")
    library.TfLiteModelCreateFromFile.restype = ctypes.c_void_p
    library.TfLiteInterpreterCreate.restype = ctypes.c_void_p
    return library


def load_grey(path: Path) -> Image.Image:
    """The image upright and in eight-bit grey, with white behind what is transparent."""
    try:
        with Image.open(path) as opened:
            image = ImageOps.exif_transpose(opened)
    except UnidentifiedImageError as error:
        raise TftrimError(f"{path}: not an image that Pillow reads. Try PNG or JPEG.") from error
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TftrimError(f"{path}: cannot read the image: {cause}") from error
    if max(image.size) > _LONGEST_SIDE:
        raise TftrimError(f"{path}: a side is over {_LONGEST_SIDE} pixels. Crop or shrink it.")

    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep pixels at 255, not scale them.
        deep = np.nan_to_num(np.asarray(image, np.float64)).clip(0)
        return Image.fromarray((deep * 255 / (deep.max() or 1)).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.getchannel("L") if image.mode == "LAB" else image.convert("L")


def _print_plate(reader: PlateReader, path: Path, *, with_name: bool) -> int:
    """Returns the exit status that this image calls for."""
    try:
        text = reader.read(load_grey(path))
    except TftrimError as error:
        click.echo(f"error: {error}", err=True)
        return 2
    if text is None:
        click.echo(f"{path}: no plate found", err=True)
        return 1
    click.echo(f"{path}: {text}" if with_name else text)
    return 0


@click.command()
@click.argument("images", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--build",
    envvar="TFSMART_BUILD",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder that the app was built into for the host.",
)
def main(images: tuple[Path, ...], build: Path) -> None:
    """Prints the licence plate in each of IMAGES.

    The exit status is 1 if an image shows no plate, and 2 if one cannot be read.
    """
    try:
        reader = PlateReader(build)
    except TftrimError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    # `bazel run` starts a program in its runfiles, and says here where the user was.
    os.chdir(os.environ.get("BUILD_WORKING_DIRECTORY", "."))
    statuses = [_print_plate(reader, path, with_name=len(images) > 1) for path in images]
    reader.close()
    sys.exit(max(statuses))


if __name__ == "__main__":
    main(prog_name="read_plate")
