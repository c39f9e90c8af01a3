"""Puts a plate among clutter, and spoils the picture as a camera would."""

from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from .plates import draw_plate, random_text

_SIZES = [(320, 240), (320, 240), (320, 180), (256, 256)]


@dataclass(frozen=True)
class Box:
    """A rectangle, by its centre and size in pixels."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Scene:
    """A grey picture. Without a plate, `text` is empty and `plate` is None."""

    image: Image.Image
    text: str
    plate: Box | None


def draw_scene(seed: str, *, with_plate: bool = True) -> Scene:
    """The scene that `seed` stands for. Sets of scenes are kept apart by their seeds' prefix."""
    random = Random(seed)
    image = _draw_clutter(random)
    text = random_text(random) if with_plate else ""
    plate = _mount(draw_plate(text, random), image, random) if with_plate else None
    return Scene(_photograph(image, random), text, plate)


def _draw_clutter(random: Random) -> Image.Image:
    """Panels, lamps, edges and grilles: what has a plate's outline or its stripes."""
    width, height = random.choice(_SIZES)
    image = Image.new("L", (width, height), random.randint(0, 255))
    draw = ImageDraw.Draw(image)
    for _ in range(random.randint(0, 16)):
        left, top = random.randint(-40, width), random.randint(-20, height)
        right, bottom = left + random.randint(10, 220), top + random.randint(8, 90)
        bounds = (left, top, right, bottom)
        shade = random.randint(0, 255)
        match random.choice(["panel", "panel", "lamp", "edge", "grille"]):
            case "panel":
                draw.rectangle(bounds, shade, random.randint(0, 255), random.randint(0, 3))
            case "lamp":
                draw.ellipse(bounds, shade)
            case "edge":
                draw.line(
                    (left, random.randint(0, height), right, top), shade, random.randint(1, 5)
                )
            case "grille":
                for x in range(left, right, random.randint(6, 18)):
                    draw.line((x, top, x, bottom), shade, 3)
    return image


def _mount(plate: Image.Image, image: Image.Image, random: Random) -> Box:
    """Scales, narrows and tilts `plate`, pastes it into `image` and returns where it is."""
    aspect = plate.width / plate.height * random.uniform(0.7, 1.15)
    smallest = max(20.0, 64 / aspect)
    largest = min(0.4 * image.height, 0.95 * image.width / aspect)
    height = smallest + (largest - smallest) * random.random() ** 1.5
    plate = plate.resize((round(height * aspect), round(height)), Image.Resampling.BILINEAR)
    plate = plate.convert("LA").rotate(
        random.triangular(-7, 7), Image.Resampling.BILINEAR, expand=True
    )

    left = random.randint(0, max(0, image.width - plate.width))
    top = random.randint(0, image.height - plate.height)
    image.paste(plate.getchannel("L"), (left, top), plate.getchannel("A"))
    return Box(left + plate.width / 2, top + plate.height / 2, plate.width, plate.height)


def _photograph(image: Image.Image, random: Random) -> Image.Image:
    """Adds blur, uneven light and sensor noise."""
    blurred = image.filter(ImageFilter.GaussianBlur(random.uniform(0, 1.1)))
    corners = Image.frombytes("L", (2, 2), bytes(random.randint(130, 255) for _ in range(4)))
    light = np.asarray(corners.resize(image.size, Image.Resampling.BILINEAR), np.float32) / 255
    noise = np.random.default_rng(random.getrandbits(32)).standard_normal(light.shape, np.float32)

    pixels = np.asarray(blurred) * light * random.uniform(0.55, 1.2) + random.uniform(0, 30)
    pixels += noise * random.triangular(0, 9, 0)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
