"""`--api`, `--custom-op` and `--extra-op`."""

import ctypes
import json

import pytest
from click.testing import CliRunner

from tftrim import link
from tftrim.cli import main
from tftrim.errors import TftrimError
from tftrim.inventory import Inventory, take_inventory
from tftrim.options import BuildOptions
from tftrim.select import select
from tftrim.targets import host_target


def with_extra(*ops):
    return select(Inventory({}), options=BuildOptions(extra_ops=ops))


def test_a_custom_op_must_be_named(models):
    inventory = take_inventory({"custom": models["custom"]})
    with pytest.raises(TftrimError, match=r"Repeat.*--custom-op"):
        select(inventory)
    selection = select(inventory, options=BuildOptions(custom_ops=("Repeat",)))
    assert ([kernel.op for kernel in selection.kernels], selection.api) == (
        ["ADD"],
        ("custom-ops",),
    )


def test_an_extra_op_brings_one_type_or_all():
    assert [kernel.type for kernel in with_extra("resize_bilinear:float32").kernels] == ["f32"]
    assert {"f32", "i8"} <= {kernel.type for kernel in with_extra("RESIZE_BILINEAR").kernels}


@pytest.mark.parametrize(
    ("op", "remedy"), [("RESIZE_BILINER", "mean RESIZE_BILINEAR"), ("ADD:string", "float32")]
)
def test_a_wrong_extra_op_gets_a_remedy(op, remedy):
    with pytest.raises(TftrimError, match=remedy):
        with_extra(op)


def test_with_every_part_the_library_exports_all_that_the_headers_declare(full_build):
    target = host_target()
    library = ctypes.CDLL(full_build / target.name / target.shared_library)
    assert [name for name in link.public_api() if not hasattr(library, name)] == []


def test_an_unknown_part_is_refused():
    with pytest.raises(TftrimError, match=r"'gpu'.*delegates"):
        BuildOptions(api=("arena,gpu",))


def test_the_selection_records_the_options_and_inspect_honours_them(full_build, plain_build):
    stored = json.loads((full_build / "selection.json").read_text("utf-8"))
    assert stored["custom_ops"] == ["Repeat"]
    assert stored["extra_ops"] == ["RESIZE_BILINEAR:float32"]
    assert stored["api"] == ["arena", "custom-ops", "delegates", "external-weights", "graphs"]
    command = ["inspect", str(full_build / "models" / "custom.tflite"), "--against"]
    results = [CliRunner().invoke(main, [*command, str(b)]) for b in (full_build, plain_build)]
    assert [result.exit_code for result in results] == [0, 1]
