import tracemalloc

import numpy as np
import pytest
from PIL import Image

from tftrim.check.datafiles import read_data_file
from tftrim.check.suite.spec import Data
from tftrim.convert.calibration import CalibrationSet
from tftrim.convert.signature import Port
from tftrim.errors import TftrimError
from tftrim.load import Quantization


def samples_of(path, *shapes, **options):
    ports = [Port(key, "float32", shape) for key, shape in zip("xy", shapes, strict=False)]
    return CalibrationSet(Quantization("int8", (path,), **options), ports)


@pytest.mark.parametrize(
    ("stored", "wanted", "shapes"),
    [
        ((5, 4), (-1, 4), [(1, 4)] * 5),
        ((5, 1, 4), (1, 4), [(1, 4)] * 5),
        ((5, 4), (2, 4), [(2, 4)] * 2),
        ((4,), (1, 4), [(1, 4)]),
        ((2, 7, 3), (-1, -1, 3), [(1, 7, 3)] * 2),
        ((3,), (), [()] * 3),
    ],
)
def test_array_is_split_into_samples(tmp_path, stored, wanted, shapes):
    array = np.arange(np.prod(stored)).reshape(stored)
    np.save(tmp_path / "set.npy", array)
    arrays = [sample["x"] for sample in samples_of(tmp_path, wanted)]
    assert [(each.shape, each.dtype) for each in arrays] == [(s, np.float32) for s in shapes]
    assert np.ravel(arrays).tolist() == list(range(np.size(arrays)))


@pytest.mark.parametrize(
    ("wanted", "shape", "axis"),
    [
        ((-1, 5, 6, 3), (1, 5, 6, 3), 3),
        ((1, 3, 5, 6), (1, 3, 5, 6), 1),
        ((-1, -1, 3), (2, 9, 3), 2),
    ],
)
def test_image_is_resized_and_scaled(tmp_path, wanted, shape, axis):
    Image.new("RGB", (9, 2), (255, 0, 51)).save(tmp_path / "photo.PNG")
    (sample,) = samples_of(tmp_path, wanted, pixel_range=(-1, 1))
    assert sample["x"].shape == shape
    colours = np.unique(np.moveaxis(sample["x"], axis, -1).reshape(-1, 3), axis=0)
    np.testing.assert_allclose(colours, [[1, -1, -0.6]], rtol=1e-6)


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({"x": np.ones((2, 4))}, "no array named y"),
        ({"x": np.ones((2, 4)), "y": np.ones((3, 4))}, "2 for x, 3 for y"),
        ({"x": np.ones((2, 5)), "y": np.ones((2, 4))}, "shape 2x5, but the input 'x' takes 1x4"),
        ({"x": np.full((2, 4), np.nan), "y": np.ones((2, 4))}, "NaN"),
        ({"x": np.array([{}]), "y": np.ones((2, 4))}, "holds neither numbers"),
    ],
)
def test_unfit_set_is_explained(tmp_path, arrays, words):
    np.savez(tmp_path / "set.npz", **arrays)
    with pytest.raises(TftrimError, match=words):
        samples_of(tmp_path / "set.npz", (1, 4), (1, 4))


def test_int8_needs_samples(tmp_path):
    with pytest.raises(TftrimError, match="needs a calibration set"):
        Quantization("int8")
    with pytest.raises(TftrimError, match="holds no samples"):
        samples_of(tmp_path, (1, 4))


@pytest.mark.parametrize("shape", [(1, 2, 2, 1), (2, 2, 2, 3), (1, 3, 2, 2), (5, 2, 2)])
def test_sixteen_bit_grey_keeps_its_shades_in_calibration_and_in_suites(tmp_path, shape):
    shades = np.array([[0, 300], [30000, 65535]], np.uint16)
    Image.fromarray(shades).save(tmp_path / "depth.png")
    (sample,) = samples_of(tmp_path, shape)
    np.testing.assert_allclose(np.unique(sample["x"]), shades.ravel() / 65535, rtol=1e-6)
    in_suite = read_data_file(tmp_path / "depth.png", Data(shape=shape), "float32")
    np.testing.assert_array_equal(in_suite, sample["x"], strict=True)


@pytest.mark.parametrize("kind", ["photos", "array"])
def test_a_large_set_is_never_in_memory_at_once(tmp_path, kind):
    count, shape = 60, (1, 128, 128, 3)
    if kind == "array":
        np.save(tmp_path / "set.npy", np.ones((count, *shape[1:]), np.float32))
    for number in range(count if kind == "photos" else 0):
        Image.new("RGB", (64, 64), (number, 0, 0)).save(tmp_path / f"{number}.jpg")
    tracemalloc.start()
    total = sum(sample["x"].nbytes for sample in samples_of(tmp_path, shape))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert total == count * np.prod(shape) * 4
    assert peak < total / 4
