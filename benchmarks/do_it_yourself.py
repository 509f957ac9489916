"""shapeseek beside what one would put together instead: trimesh, Open3D and timm's DINOv2-S.

    pip install trimesh open3d
    python benchmarks/do_it_yourself.py FOLDER > benchmarks/results/do_it_yourself.json

FOLDER has a subfolder of meshes for each class, of which a few are drawn. Open3D casts rays, which
needs no display. The other side gets MVCNN's ring, float32 at 224 px and a centred cosine, and its
start-up is not counted. Needs [train] and an idle machine.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np
import open3d
import timm
import torch
import trimesh

from shapeseek import Library, Mesh
from shapeseek.encoders import l2_normalise, load_model
from shapeseek.encoders.dinov2.weights import WEIGHTS
from shapeseek.evaluation.metrics import measure
from shapeseek.render import Look, draw_views, ring_cameras

SIZE = 224


def cast_views(mesh: trimesh.Trimesh) -> np.ndarray:
    """(12, SIZE, SIZE) in 0..1, lit as ours are."""
    vertices = mesh.vertices - mesh.bounds.mean(0)
    vertices /= np.linalg.norm(vertices, axis=1).max()
    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles(vertices.astype(np.float32), mesh.faces.astype(np.uint32))
    views = []
    for eye in ring_cameras()[:, 2]:
        hits = scene.cast_rays(
            scene.create_rays_pinhole(33, [0, 0, 0], (3.5 * eye).tolist(), [0, 0, -1], SIZE, SIZE)
        )
        lit = 0.3 + 0.6 * np.abs(hits["primitive_normals"].numpy() @ eye.astype(np.float32))
        views.append(np.where(np.isfinite(hits["t_hit"].numpy()), lit, 1))
    return np.array(views, np.float32)


def by_hand(paths: list[Path]) -> tuple[np.ndarray, dict[str, float]]:
    """Scores (N, N), and seconds: in all, for Open3D's views, and for ours at the same size."""
    name = WEIGHTS.hub_id.removeprefix("timm/")
    network = timm.create_model(name, pretrained=True, img_size=SIZE).eval()
    mean, std = (
        torch.tensor(network.pretrained_cfg[key])[:, None, None] for key in ("mean", "std")
    )
    vectors, seconds = [], np.zeros(3)
    for path in paths:
        start = time.perf_counter()
        mesh = trimesh.load(path, force="mesh")
        read = time.perf_counter()
        views = cast_views(mesh)
        drawn = time.perf_counter()
        with torch.inference_mode():
            features = network((torch.from_numpy(views)[:, None] - mean) / std)
        vectors.append(l2_normalise(features.numpy()).mean(0))
        encoded = time.perf_counter()
        draw_views(Mesh(np.asarray(mesh.vertices), np.asarray(mesh.faces)), Look(size=SIZE))
        seconds += (encoded - start, drawn - read, time.perf_counter() - encoded)
    points = l2_normalise(vectors - np.mean(vectors, 0))
    return points @ points.T, dict(zip(("all", "open3d", "rasteriser"), seconds, strict=True))


def by_shapeseek(paths: list[Path]) -> tuple[np.ndarray, float]:
    load_model(parallel=True).warm()
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library")) as library:
        seconds = library.add(*paths).seconds
        found = [{m.path: m.score for m in library.search(path, len(paths))} for path in paths]
    return np.array([[scores[path] for path in paths] for scores in found]), seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--per-class", type=int, default=4)
    arguments = parser.parse_args()
    rng = np.random.default_rng(0)
    chosen = [
        path
        for folder in sorted(arguments.folder.resolve().iterdir())
        for path in rng.permutation(sorted(folder.iterdir()))[: arguments.per_class]
    ]
    labels = [path.parent.name for path in chosen]
    (ours, our_seconds), (theirs, times) = by_shapeseek(chosen), by_hand(chosen)
    ms = {
        name: round(1000 * s / len(chosen), 1) for name, s in {**times, "ours": our_seconds}.items()
    }
    results = {
        "shapes": len(chosen),
        "shapeseek": {"ms": ms["ours"], "mAP": round(100 * measure(ours, labels).strict_map, 1)},
        "by_hand": {"ms": ms["all"], "mAP": round(100 * measure(theirs, labels).strict_map, 1)},
        "views_ms": {"open3d": ms["open3d"], "shapeseek": ms["rasteriser"]},
    }
    print(json.dumps(results, indent=1))
