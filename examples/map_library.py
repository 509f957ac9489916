"""Map a library in two dimensions, with each model drawn where its vector lies.

python examples/map_library.py LIBRARY map.png
"""

import io
import sys

from PIL import Image

from shapeseek import Library
from shapeseek.evaluation.tsne import tsne

SIDE, PICTURE, MOST = 2000, 80, 1500


def main(path: str, out: str) -> None:
    page = Image.new("RGB", (SIDE, SIDE), "white")
    with Library(path, create=False) as library:
        entries, vectors = library.vectors()
        step = len(entries) // MOST + 1  # this t-SNE is exact, and slow beyond that
        dots = tsne(vectors[::step], perplexity=min(30, len(entries) / 4))
        dots -= dots.min(0)
        for entry, dot in zip(entries[::step], dots / dots.max() * (SIDE - PICTURE), strict=True):
            picture = Image.open(io.BytesIO(library.thumbnail(entry.id))).convert("RGBA")
            picture.thumbnail((PICTURE, PICTURE))
            page.paste(picture, (int(dot[0]), int(dot[1])), picture)
    page.save(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
