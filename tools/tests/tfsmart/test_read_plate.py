"""The plate reader, built for the host and run as its users run it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont, ImageOps

from tftrim.appconfig import read_app_config
from tftrim.build import build_runtime
from tftrim.convert import convert_models
from tftrim.layout import runtime_dir
from tftrim.load import find_models
from tftrim.options import BuildOptions
from tftrim.targets import host_target

ROOT = runtime_dir().parent
APP = ROOT / "apps" / "tfsmart"
SAMPLE = APP / "samples" / "2JYZZ6.png"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    if given := os.environ.get("TFSMART_BUILD"):
        return Path(given).absolute()
    out = tmp_path_factory.mktemp("tfsmart")
    models = convert_models(find_models([ROOT / "models" / "tfsmart"]))
    build_runtime(
        {model.name: model.content for model in models},
        [host_target()],
        out,
        app_sources=read_app_config(APP / "app.cfg").sources_of("tfsmart"),
        options=BuildOptions(extra_ops=("RESIZE_BILINEAR:float32",)),
    )
    return out


@pytest.fixture
def draw_scene(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from models.tfsmart.scenes import draw_scene

    return draw_scene


def read_plate(build, *images, **environment):
    result = subprocess.run(
        [sys.executable, APP / "read_plate.py", "--build", build, *images],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **environment},
        capture_output=True,
        text=True,
        check=False,
    )
    assert "Traceback" not in result.stderr
    return result


def plates_in(build, images):
    """The text for each image in which a plate was found, by file name."""
    lines = (line.rpartition(": ") for line in read_plate(build, *images).stdout.splitlines())
    return {Path(path).name: text for path, _, text in lines}


def save_all(images, folder):
    for name, image in images.items():
        image.save(folder / name)
    return [folder / name for name in images]


def test_prints_only_the_plate_for_one_image(build):
    result = read_plate(build, SAMPLE)
    assert (result.returncode, result.stdout, result.stderr) == (0, "2JYZZ6\n", "")


def test_reads_each_sample(build):
    samples = sorted((APP / "samples").iterdir())
    assert plates_in(build, samples) == {path.name: path.stem for path in samples}


def test_reads_scenes_that_training_never_saw(build, draw_scene, tmp_path):
    scenes = {f"{n}.pgm": draw_scene(f"held out {n}") for n in range(500)}
    images = save_all({name: scene.image for name, scene in scenes.items()}, tmp_path)
    found = plates_in(build, images)
    right = sum(found.get(name) == scene.text for name, scene in scenes.items())
    print(f"{right} of {len(scenes)} whole plates are right")
    assert right > 0.95 * len(scenes)


def test_seldom_sees_a_plate_in_clutter(build, draw_scene, tmp_path):
    empty = {f"{n}.pgm": draw_scene(f"empty {n}", with_plate=False).image for n in range(200)}
    result = read_plate(build, *save_all(empty, tmp_path))
    rejected = result.stderr.count("no plate found")
    print(f"{rejected} of {len(empty)} scenes without a plate are rejected")
    assert rejected > 0.95 * len(empty)


def test_reads_a_plate_that_other_code_drew(build, tmp_path):
    image = Image.new("RGB", (640, 480), "steelblue")
    draw = ImageDraw.Draw(image)
    draw.rectangle((200, 300, 460, 360), "gold", "black", 3)
    draw.text((330, 330), "AB12 CDE", "black", ImageFont.load_default(48), "mm")
    image.save(tmp_path / "car.jpg")
    assert read_plate(build, tmp_path / "car.jpg").stdout == "AB12CDE\n"


def test_the_way_an_image_is_saved_does_not_matter(build, tmp_path):
    grey = Image.open(SAMPLE)
    ink_on_nothing = Image.merge("LA", [Image.new("L", grey.size), ImageOps.invert(grey)])
    variants = {
        "colour.bmp": grey.convert("RGB"),
        "palette.gif": grey.convert("P"),
        "print.jpg": grey.convert("CMYK"),
        "sixteen bits.png": Image.fromarray(np.asarray(grey, np.uint16) * 257),
        "float.tiff": Image.fromarray(np.asarray(grey, np.float32) / 255),
        "transparent.png": ink_on_nothing,
        "große.jpg": grey.resize((grey.width * 10, grey.height * 10)),
    }
    sideways = tmp_path / "sideways.jpg"
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    grey.rotate(90, expand=True).save(sideways, exif=exif)

    images = [*save_all(variants, tmp_path), sideways]
    assert plates_in(build, images) == {path.name: SAMPLE.stem for path in images}


def test_blank_images_of_any_shape_show_no_plate(build, tmp_path):
    sizes = [(1, 1), (1, 5000), (5000, 1), (320, 240)]
    blanks = {f"{w}x{h}.png": Image.new("L", (w, h), 200) for w, h in sizes}
    result = read_plate(build, *save_all(blanks, tmp_path))
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.count("no plate found") == len(sizes)


def test_names_each_bad_file_and_reads_the_rest(build, tmp_path):
    (tmp_path / "notes.png").write_text("not an image")
    (tmp_path / "cut.png").write_bytes(SAMPLE.read_bytes()[:2000])
    (tmp_path / "folder").mkdir()
    Image.new("L", (70_000, 1)).save(tmp_path / "long.png")
    causes = {
        "missing.png": "No such file",
        "notes.png": "not an image",
        "cut.png": "truncated",
        "folder": "directory",
        "long.png": "Crop or shrink",
    }
    result = read_plate(build, *(tmp_path / name for name in causes), SAMPLE)
    assert (result.returncode, result.stdout) == (2, f"{SAMPLE}: 2JYZZ6\n")
    for line, (name, cause) in zip(result.stderr.splitlines(), causes.items(), strict=True):
        assert name in line
        assert cause in line


def test_relative_paths_start_where_bazel_was_run(build):
    result = read_plate(build, SAMPLE.name, BUILD_WORKING_DIRECTORY=str(SAMPLE.parent))
    assert result.stdout == "2JYZZ6\n"


def test_a_missing_build_says_how_to_make_it(tmp_path):
    result = read_plate(tmp_path, SAMPLE)
    assert result.returncode == 2
    assert "//apps/tfsmart:host" in result.stderr


def test_swapped_models_are_refused(build, tmp_path):
    (tmp_path / host_target().name).symlink_to(build / host_target().name)
    (tmp_path / "models").mkdir()
    for source, target in [("finder", "reader"), ("reader", "finder")]:
        shutil.copyfile(
            build / "models" / f"plate_{source}.tflite",
            tmp_path / "models" / f"plate_{target}.tflite",
        )
    result = read_plate(tmp_path, SAMPLE)
    assert result.returncode == 2
    assert "wrong model" in result.stderr
