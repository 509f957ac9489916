"""What the page's tests do in a browser."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def visit(page, site, address=""):
    page.goto(site.link)
    expect(page.locator("main > *").first).to_be_visible()
    if address:
        page.goto(f"{site.url}#{address}")


def choose(page, *paths):
    page.locator("input[type=file]").set_input_files(paths)


def drawn(page, count=2):
    """(count, H, W, 3): the panes of the viewer, once all have loaded."""
    expect(page.locator("dialog[open] .area")).to_have_count(count)
    expect(page.locator(".area .waiting")).to_have_count(0)
    shot = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), int)
    boxes = [area.bounding_box() for area in page.locator(".area").all()]
    width = int(boxes[0]["width"]) - 40
    return np.array([shot[int(b["y"]) + 20 :, int(b["x"]) + 20 :][:380, :width] for b in boxes])


def warm(panes):
    """(count,): how many pixels are orange or red."""
    return (panes[..., 0] > panes[..., 2] + 60).sum((1, 2))
