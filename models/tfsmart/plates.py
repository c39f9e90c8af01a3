"""Draws licence plates, seen from the front and evenly lit."""

from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageFont

# As on many real plates, there is no I and no O: they look like 1 and 0.
ALPHABET = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
LONGEST_TEXT = 8

_FONT_SIZE = 40
_GLYPH_HEIGHT = 36
_BASELINE = 32


def random_text(random: Random) -> str:
    """Four to eight characters, mostly six or seven."""
    length = random.choice([4, 5, 6, 6, 7, 7, 7, LONGEST_TEXT])
    return "".join(random.choices(ALPHABET, k=length))


def draw_plate(text: str, random: Random) -> Image.Image:
    """A grey plate that shows `text`, in a random weight, spacing and polarity."""
    lettering = _draw_lettering(text, random)
    left, right = random.randint(4, 22), random.randint(4, 22)
    top, bottom = random.randint(2, 12), random.randint(2, 12)
    size = (left + lettering.width + right, top + lettering.height + bottom)

    paper, ink = random.randint(170, 255), random.randint(0, 70)
    if random.random() < 0.15:
        paper, ink = ink, paper
    plate = Image.new("L", size, paper)
    plate.paste(ink, (left, top), lettering)
    if random.random() < 0.7:
        ImageDraw.Draw(plate).rounded_rectangle(
            (0, 0, plate.width - 1, plate.height - 1),
            radius=random.randint(0, 6),
            outline=ink,
            width=random.randint(1, 3),
        )
    return plate


def _draw_lettering(text: str, random: Random) -> Image.Image:
    """The mask of the ink. Half of the plates part their characters into two groups."""
    shown = list(text)
    if random.random() < 0.5:
        shown.insert(random.randint(1, len(text) - 1), random.choice("  -"))
    stroke = random.choice([0, 0, 1, 1, 2])
    spacing = random.randint(0, 6)
    glyphs = [_glyph(character, stroke) for character in shown]

    mask = Image.new("L", (sum(glyph.width + spacing for glyph in glyphs), _GLYPH_HEIGHT))
    x = spacing // 2
    for glyph in glyphs:
        mask.paste(glyph, (x, 0))
        x += glyph.width + spacing
    return mask


@cache
def _glyph(character: str, stroke: int) -> Image.Image:
    font = ImageFont.load_default(_FONT_SIZE)
    mask = Image.new("L", (round(font.getlength(character)) + 2 * stroke, _GLYPH_HEIGHT))
    ImageDraw.Draw(mask).text(
        (stroke, _BASELINE), character, fill=255, font=font, anchor="ls", stroke_width=stroke
    )
    return mask
