"""Text and spreadsheets (ASC, CSV, TXT), whose suffix does not promise points."""

from shapeseek.geometry import Scene
from shapeseek.readers.detection import reader_for
from shapeseek.readers.formats.xyz import points_of
from shapeseek.readers.point_layout import Layout, find_layout, tidied
from shapeseek.readers.refusal import Refusal, quoted


def read(data: bytes) -> Scene:
    text = tidied(data)
    return points_of(text, _layout(text))


def may_be_a_model(opening: bytes) -> bool:
    """Would a table that starts so be read as one? Damage further on does not count."""
    try:
        return reader_for(".csv", opening) != "table" or bool(_layout(tidied(opening)))
    except Refusal:
        return False


def _layout(text: bytes) -> Layout:
    layout = find_layout(text)
    if layout.is_labelled and not layout.named:
        raise Refusal(f"no geometry: its header names no X, Y and Z: {quoted(layout.header[-1])}")
    return layout
