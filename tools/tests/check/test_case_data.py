import numpy as np
import pytest
from PIL import Image

from tftrim.check.arrays import to_array, to_raw
from tftrim.check.data import generate, seeded
from tftrim.check.suite.spec import Data


@pytest.fixture
def make(tmp_path):
    return lambda element, **keys: generate(Data(**keys), element, seeded("test"), tmp_path)


def test_int4_is_packed_low_nibble_first():
    raw = to_raw(np.array([-8, 7, -1]), "int4")
    assert raw.data == b"\x78\x0f"
    assert to_array(raw).tolist() == [-8, 7, -1]


def test_strings_are_packed_as_the_runtime_holds_them():
    raw = to_raw(np.array([b"a\0", b""], object), "string")
    assert raw.data == np.array([2, 16, 18, 18], "<i4").tobytes() + b"a\0"
    assert to_array(raw).tolist() == [b"a\0", b""]


def test_drawn_values_obey_the_keys(make):
    drawn = make("int32", shape=[6], range=(-3, 3), nonzero=True, unique=True, sorted=True)
    assert drawn.tolist() == [-3, -2, -1, 1, 2, 3]
    assert set(make("int64", shape=[99], choices=[5, 2**40]).tolist()) == {5, 2**40}
    assert {-(2**31), 2**31 - 1} <= set(make("int32", shape=[9], special=True).tolist())
    special = make("float32", shape=[40], special=["nan", "-inf"])
    assert (np.isnan(special).sum(), np.isneginf(special).sum()) == (5, 5)


@pytest.mark.parametrize(
    ("element", "keys"),
    [
        ("int8", {"values": [300]}),
        ("int32", {"values": [1.5]}),
        ("uint8", {"range": (-1, 3), "shape": [2]}),
        ("float32", {"values": [1, 2, 3], "shape": [2]}),
        ("float32", {"values": [[1, 2], [3]]}),
        ("float32", {"shape": [2**20, 2**20]}),
        ("float32", {"file": "absent.npy"}),
    ],
)
def test_values_that_do_not_fit_are_refused(make, element, keys):
    with pytest.raises(ValueError, match=r"type|fit|elements|no file"):
        make(element, **keys)


def test_an_array_file_is_never_rounded_or_unpickled(make, tmp_path):
    np.save(tmp_path / "halves.npy", [1.0, 1.5])
    np.save(tmp_path / "objects.npy", np.array([{}], object))
    assert make("float32", file="halves.npy", shape=[1, 2]).tolist() == [[1.0, 1.5]]
    with pytest.raises(ValueError, match="do not fit"):
        make("int32", file="halves.npy")
    with pytest.raises(ValueError, match="Python objects"):
        make("float32", file="objects.npy")


def test_an_image_takes_the_layout_and_range_of_the_tensor(make, tmp_path):
    Image.new("RGB", (9, 7), (255, 0, 51)).save(tmp_path / "red.png")
    assert make("int8", file="red.png", shape=[1, 2, 2, 3])[0, 1, 1].tolist() == [127, -128, -77]
    planes = make("float32", file="red.png", shape=[1, 3, 5, 5], range=(-1, 1))
    assert planes[0, :, 4, 4] == pytest.approx([1, -1, -0.6])
