"""Search with words turned on: quality on each half of the classes, and speed.

usage: words.py quality DATA SCRATCH
       words.py speed DATA SCRATCH LARGE

DATA holds library/CLASS/*, photos/CLASS/*, words/phrases.json and words/sketches/CLASS/*. Settings
were chosen on every other class, from the first. `speed` needs the SCRATCH of `quality`, and LARGE,
a library from scans.py, whose shapes it gives meanings that are blends of the real ones.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from shapeseek import Library, Match
from shapeseek.encoders import l2_normalise
from shapeseek.encoders.siglip.model import BuiltInSiglip
from shapeseek.library.indexing.saving import update_codes
from shapeseek.library.indexing.tasks import FACTS_VERSION
from shapeseek.library.store import encoders, meanings, shapes

ABSENT = ["giraffe", "banana", "elephant", "pizza", "shoe", "piano", "snowman", "umbrella"]


def quality(data: Path, scratch: Path) -> dict:
    """Each figure is mAP, top 1, and how often the first is close, in percent."""
    files = sorted(data.glob("library/*/*"))
    phrases = json.loads((data / "words/phrases.json").read_text())
    (scratch / "shapes").mkdir(parents=True, exist_ok=True)
    copies = [scratch / "shapes" / f"{n}{file.suffix}" for n, file in enumerate(files)]
    for file, copy in zip(files, copies, strict=True):
        shutil.copy2(file, copy)  # no name may help
    rows = defaultdict(list)

    def note(kind: str, label: str, matches: list[Match]) -> None:
        matches = [match for match in matches if not match.is_query]
        hits = np.array([files[int(m.path.stem)].parent.name == label for m in matches])
        precision = (hits.cumsum() / np.arange(1, len(hits) + 1))[hits].mean()
        half = "held out" if list(phrases).index(label) % 2 else "tuned on"
        rows[f"{kind}, {half}"].append((precision, hits[0], matches[0].is_close))

    with Library(scratch / "library") as library:
        library.add(scratch / "shapes", words=True)
        for label, phrase in phrases.items():
            note("words", label, library.find(phrase, len(files)))
        for kind, pattern in (("photo", "photos/*/*"), ("sketch", "words/sketches/*/*")):
            for picture in sorted(data.glob(pattern)):
                note(kind, picture.parent.name, library.search(picture, len(files)))
        for file, copy in list(zip(files, copies, strict=True))[::3]:
            note("mesh", file.parent.name, library.search(copy, len(files)))
        close = [word for word in ABSENT if library.find(word, 1)[0].is_close]
    figures = {name: (100 * np.mean(rows[name], 0)).round(1).tolist() for name in sorted(rows)}
    return figures | {"absent but close": close}


def speed(data: Path, scratch: Path, large: Path) -> dict:
    with Library(scratch / "library") as library, library._store.reading() as db:
        encoder = encoders.current(db, encoders.WORDS_ROLE).id
        real = meanings.of_shapes(db, encoder, np.arange(1, 1000))
    rng, phrases = np.random.default_rng(0), ["chair", "hex nut", "potted plant", "invented"]
    with Library(large) as library:
        with library._store.writing() as db:
            keys = list(shapes.keys(db, FACTS_VERSION, encoders.current(db).id))
            blends = l2_normalise(real[rng.integers(len(real), size=(2, len(keys)))].sum(0))
            meanings.save(db, encoders.adopt_for_words(db, BuiltInSiglip()), keys, blends)
        update_codes(library._store)
        warm = {}
        for phrase in phrases * 6:
            started = time.perf_counter()
            library.find(phrase)
            warm.setdefault(phrase, []).append(time.perf_counter() - started)
    cold = []
    for phrase in phrases:
        started = time.perf_counter()
        command = [sys.executable, "-m", "shapeseek.cli", "find", phrase, "--library", large]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        cold.append(round(time.perf_counter() - started, 2))
    (scratch / "timed").unlink(missing_ok=True)
    with Library(scratch / "timed") as library:
        library.add(*sorted(data.glob("library/*/*"))[::25])
        each = library.refresh(words=True).seconds / library.info().shapes
    return {
        "shapes": len(keys),
        "warm_seconds": {phrase: round(np.median(some), 3) for phrase, some in warm.items()},
        "cold_seconds": cold,
        "pass_seconds_a_shape": round(each, 3),
    }


def main() -> None:
    steps = {"quality": quality, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=steps)
    parser.add_argument("paths", type=lambda text: Path(text).resolve(), nargs="+")
    options = parser.parse_args()
    print(json.dumps(steps[options.step](*options.paths), indent=2))


if __name__ == "__main__":
    main()
