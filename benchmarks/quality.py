"""How well the default model finds shapes, what each part of the ranking adds, and a baseline.

    python benchmarks/quality.py DATA > benchmarks/results/quality.json

DATA holds library/CLASS/*, pictures/CLASS/STEM_N.jpg (screenshots of some of those shapes) and
photos/CLASS/*. Each shape that has pictures is also asked for as a cloud and as a one-sided scan.
`mAP` ranks the library without the query's own shape; `top1` asks for that very shape, and for a
photo any shape of its class. `--library` keeps the indexing for the next run.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.spatial.distance import cdist, pdist
from scipy.spatial.transform import Rotation

from shapeseek import Library, Mesh, PointCloud, read_shape
from shapeseek.encoders import Encoding, Model, l2_normalise
from shapeseek.geometry.sampling import sample_points
from shapeseek.library.store import encoders, entries, shapes, vectors
from shapeseek.library.store.filters import Filters
from shapeseek.ranking import projection, rank, strategies
from shapeseek.readers import read_picture
from shapeseek.render import random_cameras
from shapeseek.render.drawable import drawable_of

# What is switched off, and the queries that it can touch.
PICTURES = ["one_picture", "three_pictures"]
ABLATIONS = {
    "whitening": (projection, "WHITENING", 0, ["mesh", *PICTURES]),
    "diffusion": (strategies.Diffusing, "KINSHIP_WEIGHT", 0, ["mesh", *PICTURES, "photo"]),
    "signature": (projection, "SIGNATURE_WEIGHT", 1e-9, ["mesh"]),
    "view_against_view": (strategies.ByPictures, "VIEW_WEIGHT", 0, PICTURES),
    "crowding": (strategies.ByPictures, "CROWD_WEIGHT", 0, [*PICTURES, "photo"]),
    "fitting_scans": (strategies.ByScan, "SHAPES_FITTED", 0, ["cloud"]),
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


def ask(data: Path, paths: list[Path], held: list[Encoding], model: Model) -> dict[str, list]:
    rng, asked = np.random.default_rng(0), defaultdict(list)

    def by_pictures(files: list[Path]) -> Encoding:
        return model.encode(model.preprocessing.pictures([read_picture(f) for f in files]))

    for row, path in enumerate(paths):
        label = path.parent.name
        made = {"mesh": held[row]}
        if pictures := sorted((data / "pictures" / label).glob(f"{path.stem}_?.jpg")):
            mesh = read_shape(path)
            clouds = {"cloud": rng.permutation(sample_points(mesh, 50_000, 1))[:2048]}
            clouds["one_sided_scan"] = one_side(mesh, rng)
            for kind, points in clouds.items():
                made[kind] = model.encode(
                    model.preprocessing.shape(PointCloud(noisy(points, mesh, rng)))
                )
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


def by_shapeseek(library: Library, held: list[Encoding], asked: dict, labels: np.ndarray) -> dict:
    """With each kind, how often something is called close: of the query's class, and of another.

    The second is the rate of false alarms in a library that lacks the class.
    """
    with library._store.reading() as db:
        encoder, results = encoders.current(db).id, {}
        fitted = vectors.fit_projection(db, encoder, vectors.sample_ids(db))
        stored = vectors.in_use(db, encoder)
    gallery = stored.gallery(fitted, ~stored.is_part)  # as in a search, parts have no say
    for kind, questions in asked.items():
        rankings = [rank(gallery, held, question.encoding) for question in questions]
        results[kind] = figures([ranking.rows for ranking in rankings], questions, labels)
        close = [
            (labels[r.rows[r.close[r.rows] & ((r.rows != q.row) | (kind != "mesh"))]] == q.label)
            for r, q in zip(rankings, questions, strict=True)
        ]
        results[kind]["close_own_class"] = round(100 * np.mean([c.any() for c in close]), 1)
        results[kind]["close_other_class"] = round(100 * np.mean([not c.all() for c in close]), 1)
    return results


def d2(encoding: Encoding) -> np.ndarray:
    """Osada's shape distribution: a histogram of distances between points on the surface."""
    distances = pdist(encoding.details.sample[:512].astype(float))
    return np.histogram(distances / distances.mean(), 64, (0, 3.2))[0] / len(distances)


def measure(data: Path, library: Library) -> dict:
    library.add(data / "library")
    with library._store.reading() as db:
        found = entries.select(db, Filters(under=data / "library"))
        path_of, encoder = {entry.key: entry.path for entry in found}, encoders.current(db).id
        held = [shapes.load(db, key, encoder).encoding for key in sorted(path_of)]
    paths = [path_of[key] for key in sorted(path_of)]
    labels = np.array([path.parent.name for path in paths])
    asked = ask(data, paths, held, library.model)

    results = {"shapes": len(held), "shapeseek": by_shapeseek(library, held, asked, labels)}
    for name, (module, setting, off, kinds) in ABLATIONS.items():
        with patch.object(module, setting, off):
            some = {kind: asked[kind] for kind in kinds}
            results[f"without_{name}"] = by_shapeseek(library, held, some, labels)

    mean = np.mean([one.vector for one in held], 0)
    baselines = {
        "centred_cosine": (lambda one: l2_normalise(one.vector - mean), "cosine", list(asked)),
        "d2": (d2, "cityblock", ["mesh", "cloud", "one_sided_scan"]),
    }
    for name, (describe, metric, kinds) in baselines.items():
        table, results[name] = [describe(shape) for shape in held], {}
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
