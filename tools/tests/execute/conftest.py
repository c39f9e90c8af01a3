"""A stand-in library with faults on demand, and stand-in devices to run it on."""

import functools
from itertools import count
from pathlib import Path

import pytest

from testing.devices.fixtures import *  # noqa: F403
from tftrim import link
from tftrim.check.execute import wire
from tftrim.compile import compile_units, core_units, program_units

STAND_IN = Path(__file__).with_name("stand_in.cc")


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Builds the stand-in for a target, once, and gives the build folder."""
    folder = tmp_path_factory.mktemp("stand-in")

    @functools.cache
    def build_for(target):
        platform = [unit for unit in core_units(target) if unit.name.startswith("platform/")]
        units = program_units(target, [STAND_IN], extra_flags=["-UTFL_STATIC_LIBRARY_BUILD"])
        objects = compile_units([*units, *platform], folder / "objects")
        link.link_libraries(target, [item.path for item in objects], folder / target.name)
        return folder

    return build_for


@pytest.fixture
def model(tmp_path):
    """Writes a stand-in model that will be loaded in the given way."""

    def write(letter, loading=wire.Loading.BUFFER):
        contents = (f"{letter}{number}".encode() for number in count())
        path = tmp_path / f"{letter} modèle {loading}.tflite"
        path.write_bytes(next(item for item in contents if wire.loading_of(item) == loading))
        return path

    return write
