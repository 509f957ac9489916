"""A contact sheet: each query beside its matches."""

import re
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
_WIDTH = 176  # of a card
_TEXT_TOP, _LINE = 170, 16
_GAP, _MARGIN, _ARROW = 10, 16, 34


@dataclass(frozen=True)
class Card:
    """One shape on the sheet. Any `colour` but grey also frames the card."""

    pictures: Sequence[Image.Image]  # several for a query of several pictures
    title: str
    caption: str
    colour: str = GREY
    detail: str = ""


def draw_sheet(searches: Sequence[tuple[Card, Sequence[Card]]], columns: int = 5) -> Image.Image:
    """Lay out (query, matches) pairs. Matches beyond `columns` go on in the next row."""
    columns = max(1, min(columns, max(len(matches) for _, matches in searches)))
    heights = [max(1, ceil(len(matches) / columns)) for _, matches in searches]
    lines = max(len(_lines(card)) for query, matches in searches for card in (query, *matches))
    height = _TEXT_TOP + lines * _LINE + 8
    left = _MARGIN + _WIDTH + _ARROW
    width = left + columns * (_WIDTH + _GAP) - _GAP + _MARGIN
    sheet = Image.new("RGB", (width, sum(heights) * (height + _GAP) - _GAP + 2 * _MARGIN), _PAPER)
    top = _MARGIN
    for (query, matches), rows in zip(searches, heights, strict=True):
        sheet.paste(_draw_card(query, height), (_MARGIN, top))
        arrow = (left - _ARROW // 2, top + height // 2)
        ImageDraw.Draw(sheet).text(arrow, "\N{RIGHTWARDS ARROW}", GREY, _font(22), anchor="mm")
        for number, match in enumerate(matches):
            row, column = divmod(number, columns)
            corner = (left + column * (_WIDTH + _GAP), top + row * (height + _GAP))
            sheet.paste(_draw_card(match, height), corner)
        top += rows * (height + _GAP)
    return sheet


def _draw_card(card: Card, height: int) -> Image.Image:
    image = _blank_card(card.colour, height).copy()
    across = ceil(sqrt(len(card.pictures)))
    side = _PICTURE // max(across, 1)
    for number, picture in enumerate(card.pictures):
        row, column = divmod(number, across)
        small = ImageOps.contain(picture.convert("RGBA"), (side, side), Image.Resampling.LANCZOS)
        x = (_WIDTH - _PICTURE) // 2 + column * side + (side - small.width) // 2
        image.paste(small, (x, 10 + row * side + (side - small.height) // 2), small)
    draw = ImageDraw.Draw(image)
    for number, (text, size, colour) in enumerate(_lines(card)):
        middle = (_WIDTH // 2, _TEXT_TOP + number * _LINE + _LINE // 2)
        draw.text(middle, text, colour, _font(size), anchor="mm")
    return image


@cache
def _blank_card(colour: str, height: int) -> Image.Image:
    """Drawn large and reduced, as Pillow does not smooth corners."""
    large = Image.new("RGB", (4 * _WIDTH, 4 * height), _PAPER)
    outline, width = (_EDGE, 4) if colour == GREY else (colour, 8)
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, 36, "white", outline, width)
    return large.reduce(4)


def _lines(card: Card) -> list[tuple[str, int, str]]:
    """The text under a card's picture: words, font size and colour."""
    lines = [(line, 13, _INK) for line in _wrapped(card.title, 13, most=3)]
    for text, colour in ((card.detail, GREY), (card.caption, card.colour)):
        lines += [(line, 11, colour) for line in _wrapped(text, 11, most=2)]
    return lines


def _wrapped(text: str, size: int, most: int) -> list[str]:
    """Up to `most` lines. Parts of one family can differ anywhere in their long names."""
    lines: list[str] = []
    for word in re.findall(r"[^ _-]{1,16}[ _-]?|.", printable(text)):
        if lines and _font(size).getlength(lines[-1] + word) <= _WIDTH - 12:
            lines[-1] += word
        else:
            lines.append(word)
    if len(lines) > most:
        lines[most - 1 :] = ["\N{HORIZONTAL ELLIPSIS}" + lines[-1]]
    return [line.strip() for line in lines]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    import matplotlib  # for its font, which has more letters than Pillow's

    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), size)
