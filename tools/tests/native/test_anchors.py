"""A source that registers itself is lost from a static library unless its anchor is called."""

from pathlib import Path

import pytest

from tftrim.check import execute
from tftrim.compile import app_anchors
from tftrim.errors import TftrimError
from tftrim.recipe import Recipe
from tftrim.targets import TARGETS

PROGRAM = Path(__file__).with_name("programs") / "report_plugins.cc"
REGISTERED = 42
ELF_AND_COFF = [target for target in TARGETS.values() if target.shared_library]
ONE_OF_EACH_FORMAT = [TARGETS[name] for name in ("android-arm64", "ios-arm64", "windows-x86_64")]


def total_with_static_library(target, app_build, *flags):
    return execute.run_program(
        target,
        [PROGRAM],
        libraries=[app_build / target.name / target.static_library],
        include_dirs=[app_build / "include"],
        flags=flags,
    )


@pytest.mark.parametrize("target", ONE_OF_EACH_FORMAT, ids=str)
def test_lost_without_its_anchor(runnable_target, app_build):
    assert total_with_static_library(runnable_target, app_build) == 0


def test_registers_once_with_its_anchor(runnable_target, app_build):
    assert total_with_static_library(runnable_target, app_build, "-DCALL_ANCHORS") == REGISTERED


@pytest.mark.parametrize("target", ONE_OF_EACH_FORMAT, ids=str)
def test_the_c_api_is_anchor_enough(runnable_target, app_build):
    assert total_with_static_library(runnable_target, app_build, "-DUSE_C_API") == REGISTERED


@pytest.mark.parametrize("target", ELF_AND_COFF, ids=str)
def test_registers_inside_the_shared_library(runnable_target, app_build):
    library = app_build / runnable_target.name / runnable_target.shared_library
    assert execute.call_function(runnable_target, library, "plugin_total") == REGISTERED


@pytest.mark.parametrize("target", [TARGETS["windows-x86_64"]], ids=str)
def test_the_import_library_has_the_anchors(runnable_target, app_build):
    total = execute.run_program(
        runnable_target,
        [PROGRAM],
        libraries=[app_build / runnable_target.name / runnable_target.import_library],
        include_dirs=[app_build / "include"],
        flags=["-DCALL_ANCHORS"],
    )
    assert total == REGISTERED


def touch(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path


def test_anchors_are_named_after_folder_and_file(tmp_path):
    source = touch(tmp_path / "my-app" / "plate reader.cc")
    same = tmp_path / "my-app" / ".." / "my-app" / source.name
    assert app_anchors([source, same]) == ["tensorflow_link_my_app_plate_reader"]


def test_clashing_anchors_are_refused(tmp_path):
    first, second = touch(tmp_path / "a/kernels/add.cc"), touch(tmp_path / "b/kernels/add.c")
    with pytest.raises(TftrimError, match="tensorflow_link_kernels_add, is also that of"):
        app_anchors([first, second])
    with pytest.raises(TftrimError, match=r"the runtime's kernels/add\.cc"):
        app_anchors([first], Recipe(kernels=(), modules=("kernels/add.cc",), support=()))
