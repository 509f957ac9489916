"""How well the default model finds shapes, what each part of the ranking adds, and a baseline.

    python benchmarks/quality.py DATA > benchmarks/results/quality.json

DATA holds library/CLASS/*, pictures/CLASS/STEM_N.jpg (screenshots of some of those shapes) and
photos/CLASS/*. Each shape that has pictures is also asked for as a cloud and as a one-sided scan.
`mAP` ranks the library without the query's own shape; `top1` asks for that very shape, and for a
photo any shape of its class. `--library` keeps the indexing for the next run.
"""

import argparse
import json
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.spatial.distance import cdist, pdist
from scipy.spatial.transform import Rotation

from shapeseek import Library, Mesh, PointCloud, read_shape
from shapeseek.encoders import Encoding, Model, ModelCard, prepare, prepare_pictures
from shapeseek.encoders.model import unit
from shapeseek.geometry.sampling import sample_points
from shapeseek.library.galleries import IN_USE, load_shapes
from shapeseek.library.ranking import Gallery, Ranker, fit, ranker
from shapeseek.readers import read_picture
from shapeseek.render import random_cameras
from shapeseek.render.drawable import drawable_of

# What is switched off, and the queries that it can touch.
ABLATIONS = {
    "whitening": (fit, "WHITENING", 0, ["mesh", "one_picture", "three_pictures"]),
    "diffusion": (ranker, "KINSHIP_WEIGHT", 0, ["mesh", "one_picture", "three_pictures", "photo"]),
    "signature": (fit, "SIGNATURE_WEIGHT", 1e-9, ["mesh"]),
    "view_against_view": (ranker, "VIEW_WEIGHT", 0, ["one_picture", "three_pictures"]),
    "crowding": (ranker, "CROWD_WEIGHT", 0, ["one_picture", "three_pictures", "photo"]),
    "fitting_scans": (ranker, "same_surface", lambda *_: {}, ["cloud"]),
}


@dataclass(frozen=True)
class Question:
    encoding: Encoding
    label: str
    row: int = -1  # of the shape that it was made from


def noisy(points: np.ndarray, mesh: Mesh, rng: np.random.Generator) -> np.ndarray:
    points = points + rng.normal(0, 0.002 * np.linalg.norm(mesh.extents), points.shape)
    return points @ Rotation.random(random_state=rng).as_matrix() * rng.uniform(0.1, 30)


def one_side(mesh: Mesh, rng: np.random.Generator) -> np.ndarray:
    """Up to 4,096 points that a scanner sees from one place, and 2% of strays."""
    drawable, camera, side, distance = drawable_of(mesh), random_cameras(1, rng, True)[0], 160, 3.5
    seen, screen = drawable.trace(camera, distance, side, 0.9)
    rows, columns = np.nonzero(seen >= 0)
    corners = drawable.faces[seen[rows, columns]]
    flat = np.concatenate([screen[corners, :2], np.ones((len(rows), 3, 1))], 2)
    pixels = np.stack([columns, rows, np.ones(len(rows))], 1)
    weights = np.linalg.solve(flat.transpose(0, 2, 1), pixels[..., None])[..., 0]
    weights *= screen[corners, 2]
    points = np.einsum("pc,pcx->px", weights / weights.sum(1)[:, None], drawable.vertices[corners])
    points = rng.permutation(points)[:4096]
    strays = rng.uniform(points.min(0) - 0.2, points.max(0) + 0.2, (len(points) // 50, 3))
    return np.r_[points, strays] * drawable.frame.radius


def ask(data: Path, paths: list[Path], shapes: list[Encoding], model: Model) -> dict[str, list]:
    rng, asked = np.random.default_rng(0), defaultdict(list)

    def by_pictures(files: list[Path]) -> Encoding:
        return model.encode(prepare_pictures([read_picture(f) for f in files], model.card))

    for row, path in enumerate(paths):
        label = path.parent.name
        made = {"mesh": shapes[row]}
        if pictures := sorted((data / "pictures" / label).glob(f"{path.stem}_?.jpg")):
            mesh = read_shape(path)
            clouds = {"cloud": rng.permutation(sample_points(mesh, 50_000, 1))[:2048]}
            clouds["one_sided_scan"] = one_side(mesh, rng)
            for kind, points in clouds.items():
                made[kind] = model.encode(prepare(PointCloud(noisy(points, mesh, rng)), model.card))
            made |= {
                "one_picture": by_pictures(pictures[:1]),
                "three_pictures": by_pictures(pictures),
            }
        for kind, encoding in made.items():
            asked[kind].append(Question(encoding, label, row))
    asked["photo"] = [Question(by_pictures([p]), p.parent.name) for p in data.glob("photos/*/*")]
    return asked


def figures(orders: list[np.ndarray], questions: list[Question], labels: np.ndarray) -> dict:
    rows = []
    for order, question in zip(orders, questions, strict=True):
        hits = labels[order[order != question.row]] == question.label
        precision = (hits.cumsum() / np.arange(1, len(hits) + 1))[hits].mean()
        rows.append(
            (precision, hits[0], order[0] == question.row if question.row >= 0 else hits[0])
        )
    return dict(zip(("mAP", "nearest", "top1"), (100 * np.mean(rows, 0)).round(1), strict=True))


def by_shapeseek(gallery: Gallery, card: ModelCard, asked: dict, labels: np.ndarray) -> dict:
    """With each kind, how often something is called close: of the query's class, and of another.

    The second is the rate of false alarms in a library that lacks the class.
    """
    engine, results = Ranker(gallery, card), {}
    for kind, questions in asked.items():
        rankings = [engine.rank(question.encoding) for question in questions]
        results[kind] = figures([ranking.rows for ranking in rankings], questions, labels)
        close = [
            (labels[r.rows[r.close & ((r.rows != q.row) | (kind != "mesh"))]] == q.label)
            for r, q in zip(rankings, questions, strict=True)
        ]
        results[kind]["close_own_class"] = round(100 * np.mean([c.any() for c in close]), 1)
        results[kind]["close_other_class"] = round(100 * np.mean([not c.all() for c in close]), 1)
    return results


def d2(encoding: Encoding) -> np.ndarray:
    """Osada's shape distribution: a histogram of distances between points on the surface."""
    distances = pdist(encoding.details["outline"][:512].astype(float))
    return np.histogram(distances / distances.mean(), 64, (0, 3.2))[0] / len(distances)


def measure(data: Path, library: Library) -> dict:
    library.add(data / "library")
    path_of = {entry.digest: entry.path for entry in library.entries(under=data / "library")}
    with closing(sqlite3.connect(library.path)) as db:
        stored = load_shapes(db, IN_USE).gallery
        details = stored.details(range(len(stored.digests)))
    gallery = replace(stored, details=lambda rows: [details[row] for row in rows])
    paths = [path_of[digest] for digest in gallery.digests]
    labels = np.array([path.parent.name for path in paths])
    parts = zip(gallery.vectors, gallery.signatures, details, strict=True)
    shapes = [Encoding("mesh", vector, None, signature, more) for vector, signature, more in parts]
    card, asked = library.model.card, ask(data, paths, shapes, library.model)

    results = {"shapes": len(shapes), "shapeseek": by_shapeseek(gallery, card, asked, labels)}
    for name, (module, setting, off, kinds) in ABLATIONS.items():
        with patch.object(module, setting, off):
            some = {kind: asked[kind] for kind in kinds}
            results[f"without_{name}"] = by_shapeseek(gallery, card, some, labels)

    mean = gallery.vectors.mean(0)
    baselines = {
        "centred_cosine": (lambda one: unit(one.vector - mean), "cosine", list(asked)),
        "d2": (d2, "cityblock", ["mesh", "cloud", "one_sided_scan"]),
    }
    for name, (describe, metric, kinds) in baselines.items():
        table, results[name] = [describe(shape) for shape in shapes], {}
        for kind in kinds:
            distances = cdist(
                [describe(question.encoding) for question in asked[kind]], table, metric
            )
            results[name][kind] = figures(list(distances.argsort(1)), asked[kind], labels)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path)
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library(arguments.library or Path(scratch, "library")) as opened,
    ):
        print(json.dumps(measure(arguments.data.resolve(), opened), indent=1))
