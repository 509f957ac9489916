"""A contact sheet: each query beside its matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, sqrt
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from shapeseek.text import printable

GREY, BLUE, GREEN, RED = "#667085", "#2563eb", "#15803d", "#dc2626"
_PAPER, _INK, _EDGE = "#f3f5f8", "#1d2433", "#dde2ea"
_PICTURE = 152
_WIDTH, _HEIGHT = 176, 210  # of a card
_GAP, _MARGIN, _ARROW = 10, 16, 34


@dataclass(frozen=True)
class Card:
    """One shape on the sheet. Any `colour` but grey also frames the card."""

    pictures: Sequence[Image.Image]  # several for a query of several pictures
    title: str
    caption: str
    colour: str = GREY


def draw_sheet(searches: Sequence[tuple[Card, Sequence[Card]]], columns: int = 5) -> Image.Image:
    """Lay out (query, matches) pairs. Matches beyond `columns` go on in the next row."""
    columns = max(1, min(columns, max(len(matches) for _, matches in searches)))
    heights = [max(1, ceil(len(matches) / columns)) for _, matches in searches]
    left = _MARGIN + _WIDTH + _ARROW
    width = left + columns * (_WIDTH + _GAP) - _GAP + _MARGIN
    sheet = Image.new("RGB", (width, sum(heights) * (_HEIGHT + _GAP) - _GAP + 2 * _MARGIN), _PAPER)
    top = _MARGIN
    for (query, matches), rows in zip(searches, heights, strict=True):
        sheet.paste(_draw_card(query), (_MARGIN, top))
        arrow = (left - _ARROW // 2, top + _HEIGHT // 2)
        ImageDraw.Draw(sheet).text(arrow, "\N{RIGHTWARDS ARROW}", GREY, _font(22), anchor="mm")
        for number, match in enumerate(matches):
            row, column = divmod(number, columns)
            corner = (left + column * (_WIDTH + _GAP), top + row * (_HEIGHT + _GAP))
            sheet.paste(_draw_card(match), corner)
        top += rows * (_HEIGHT + _GAP)
    return sheet


def _draw_card(card: Card) -> Image.Image:
    image = _blank_card(card.colour).copy()
    across = ceil(sqrt(len(card.pictures)))
    side = _PICTURE // max(across, 1)
    for number, picture in enumerate(card.pictures):
        row, column = divmod(number, across)
        small = ImageOps.contain(picture.convert("RGBA"), (side, side), Image.Resampling.LANCZOS)
        x = (_WIDTH - _PICTURE) // 2 + column * side + (side - small.width) // 2
        image.paste(small, (x, 10 + row * side + (side - small.height) // 2), small)
    draw = ImageDraw.Draw(image)
    for text, y, font, colour in (
        (card.title, _HEIGHT - 33, _font(13), _INK),
        (card.caption, _HEIGHT - 16, _font(11), card.colour),
    ):
        draw.text((_WIDTH // 2, y), _fitted(printable(text), font), colour, font, anchor="mm")
    return image


@cache
def _blank_card(colour: str) -> Image.Image:
    """Drawn large and reduced, as Pillow does not smooth corners."""
    large = Image.new("RGB", (4 * _WIDTH, 4 * _HEIGHT), _PAPER)
    outline, width = (_EDGE, 4) if colour == GREY else (colour, 8)
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, 36, "white", outline, width)
    return large.reduce(4)


def _fitted(text: str, font: ImageFont.FreeTypeFont) -> str:
    """Shorten in the middle: parts of one family differ at the end of their names."""
    fitted, keep = text, min(len(text) // 2, 30)
    while font.getlength(fitted) > _WIDTH - 12:
        fitted = f"{text[: keep * 2 // 3]}\N{HORIZONTAL ELLIPSIS}{text[-keep * 4 // 3 :]}"
        keep -= 1
    return fitted


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    import matplotlib  # for its font, which has more letters than Pillow's

    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), size)
