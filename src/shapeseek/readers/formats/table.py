"""Text and spreadsheets (ASC, CSV, TXT), whose suffix does not promise points."""

from shapeseek.geometry import Scene
from shapeseek.readers.formats.xyz import points_of
from shapeseek.readers.point_layout import find_layout, tidied
from shapeseek.readers.refusal import Refusal, quoted


def read(data: bytes) -> Scene:
    text = tidied(data)
    layout = find_layout(text)
    if layout.is_labelled and not layout.named:
        raise Refusal(f"no geometry: its header names no X, Y and Z: {quoted(layout.header[-1])}")
    return points_of(text, layout)
