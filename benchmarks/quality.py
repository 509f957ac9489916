"""How well `Library.search` finds shapes, beside a centred cosine of the same vectors.

    python benchmarks/quality.py DATA > benchmarks/results/quality.json
    python benchmarks/quality.py DATA --words --every 3 > benchmarks/results/words.json

DATA holds library/CLASS/*, pictures/CLASS/STEM_N.jpg (screenshots of some of those shapes) and
photos/CLASS/*. Each shape that has pictures is also asked for turned and rescaled, and as a cloud.
`--words` turns words on, and also asks with words/phrases.json and words/sketches/CLASS/*.

Figures are in percent. `mAP` leaves out the query's own shape. `top1` asks for that very shape, or
for another of the class if the query is the library's own file or was made from none.
`close_other_class` is the rate of false alarms in a library that lacks the query's class.
"""

import argparse
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from shapeseek import Library, Match, Mesh, PointCloud, read_shape
from shapeseek.geometry.sampling import sample_points

ABSENT = ["giraffe", "banana", "elephant", "pizza", "shoe", "piano", "snowman", "umbrella"]
Scores = dict[str, float]
Scored = dict[str, list[tuple[str, Scores]]]  # by kind of query: each one's class and scores


@dataclass(frozen=True)
class Question:
    kind: str
    query: object
    label: str
    row: int = -1  # of the shape that it was made from


class Shapes:
    """A library's different shapes. Files with one vector count once: they are no test."""

    def __init__(self, library: Library) -> None:
        entries, vectors = library.vectors()
        vectors, first, rows = np.unique(vectors, axis=0, return_index=True, return_inverse=True)
        self.paths = [entries[n].path for n in first]
        self.labels = np.array([path.parent.name for path in self.paths])
        self._row_of = {entry.digest: row for entry, row in zip(entries, rows, strict=True)}
        self._mean = vectors.mean(0)
        self._centred = vectors - self._mean
        self._centred /= np.linalg.norm(self._centred, axis=1, keepdims=True)

    def score_matches(self, question: Question, matches: list[Match]) -> Scores:
        order = dict.fromkeys(self._row_of[match.digest] for match in matches)
        close = {self._row_of[match.digest] for match in matches if match.is_close}
        if question.kind in ("mesh", "turned_mesh"):  # a copy is close as a matter of course
            close.discard(question.row)
        labels = set(self.labels[list(close)])
        return self._score(question, np.array(list(order))) | {
            "close_own_class": question.label in labels,
            "close_other_class": bool(labels - {question.label}),
        }

    def score_vector(self, question: Question, vector: np.ndarray) -> Scores:
        return self._score(question, np.argsort(self._centred @ (self._mean - vector)))

    def _score(self, question: Question, order: np.ndarray) -> Scores:
        hits = self.labels[order[order != question.row]] == question.label
        wanted = (self.labels == question.label).sum() - (question.row >= 0)
        precisions = hits.cumsum() / np.arange(1, len(hits) + 1)
        by_class = question.kind == "mesh" or question.row < 0
        return {
            "mAP": precisions[hits].sum() / wanted if wanted else np.nan,
            "top1": hits[0] if by_class else order[0] == question.row,
        }


def anyhow(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return Rotation.random(rng=rng).apply(np.array(points)) * rng.uniform(0.1, 30)


def questions(data: Path, shapes: Shapes, every: int, words: bool) -> Iterator[Question]:
    rng = np.random.default_rng(0)
    for number, (path, row) in enumerate(sorted((p, n) for n, p in enumerate(shapes.paths))):
        label = path.parent.name
        made = {} if number % every else {"mesh": path}
        if pictures := sorted((data / "pictures" / label).glob(f"{path.stem}_?.jpg")):
            mesh = read_shape(path)
            points = rng.permutation(sample_points(mesh, 50_000, 1))[:2048]
            points = points + rng.normal(0, 0.002 * np.linalg.norm(mesh.extents), points.shape)
            made |= {
                "turned_mesh": Mesh(anyhow(mesh.vertices, rng), mesh.faces),
                "cloud": PointCloud(anyhow(points, rng)),
                "one_picture": pictures[:1],
                "three_pictures": pictures[:3],
            }
        yield from (Question(kind, query, label, row) for kind, query in made.items())
    folders = {"photo": "photos"} | ({"sketch": "words/sketches"} if words else {})
    for kind, folder in folders.items():
        yield from (Question(kind, p, p.parent.name) for p in sorted(data.glob(f"{folder}/*/*")))


def find_unnamed(library: Library, folder: Path, phrases: Iterable[str]) -> dict[str, list[Match]]:
    """In a copy of the library whose files are numbered, since `find` goes by names first."""
    with tempfile.TemporaryDirectory() as scratch:
        numbered = Path(scratch, "0")
        numbered.mkdir()
        for entry in library.entries():
            shutil.copyfile(entry.path, numbered / f"{entry.id}{entry.path.suffix}")
        with Library(shutil.copy(library.path, Path(scratch, "library"))) as unnamed:
            unnamed.add(numbered)  # it knows these bytes, so nothing is encoded
            unnamed.remove(folder)
            return {phrase: unnamed.find(phrase, k=len(unnamed)) for phrase in phrases}


def table(scored: Scored, labels: Iterable[str]) -> dict[str, Scores]:
    """The means over the queries of these classes."""
    labels, figures = set(labels), {}
    for kind, pairs in scored.items():
        if rows := [scores for label, scores in pairs if label in labels]:
            means = {name: float(np.nanmean([row[name] for row in rows])) for name in rows[0]}
            figures[kind] = {"queries": len(rows)} | {
                name: round(100 * mean, 1) for name, mean in means.items()
            }
    return figures


def measure(data: Path, library: Library, words: bool, every: int) -> dict[str, object]:
    folder, results = data / "library", {}
    library.add(folder)
    if library.count(under=folder) != len(library):
        raise SystemExit(f"{library.path} holds more than {folder}")
    if library.has_words and not words:
        raise SystemExit(f"{library.path} has words on, which changes searches: give --words")
    if words and not library.has_words:
        seconds = library.refresh(words=True).seconds
        results["pass_seconds_a_shape"] = round(seconds / library.info().shapes, 3)

    shapes, ours, baseline = Shapes(library), defaultdict(list), defaultdict(list)
    for one in questions(data, shapes, every, words):
        matches, vector = library.search(one.query, k=len(library)), library.embed(one.query)
        ours[one.kind].append((one.label, shapes.score_matches(one, matches)))
        baseline[one.kind].append((one.label, shapes.score_vector(one, vector)))
    if words:
        phrases = json.loads((data / "words/phrases.json").read_text("utf-8"))
        found = find_unnamed(library, folder, [*phrases.values(), *ABSENT])
        for label, phrase in phrases.items():
            scores = shapes.score_matches(Question("words", phrase, label), found[phrase])
            ours["words"].append((label, scores))
        # The settings for words were chosen on every other class, from the first.
        results["tuned_on"] = table(ours, list(phrases)[::2])
        results["held_out"] = table(ours, list(phrases)[1::2])
        results["absent_but_close"] = [word for word in ABSENT if found[word][0].is_close]
    return {
        "files": len(library),
        "shapes": len(shapes.paths),
        "shapeseek": table(ours, shapes.labels),
        "centred_cosine": table(baseline, shapes.labels),
    } | results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("--library", type=Path, help="keeps the indexing for the next run")
    parser.add_argument("--words", action="store_true", help="stays on in a --library")
    parser.add_argument("--every", type=int, default=1, help="ask with every so many meshes")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library(options.library or Path(scratch, "library")) as library,
    ):
        print(json.dumps(measure(options.data, library, options.words, options.every), indent=1))


if __name__ == "__main__":
    main()
