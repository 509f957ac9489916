import importlib.util
import os

import numpy as np
import pytest

from shapeseek.geometry.solids import box, revolve, tube

if importlib.util.find_spec("torch") is None:
    collect_ignore_glob = ["test_*.py"]

os.environ["ACCELERATE_USE_CPU"] = "true"  # only there are runs the same bit for bit

MAKERS = {
    "ball": lambda rng: revolve([(0, -1), (rng.uniform(0.8, 1), -0.4), (0.9, 0.4), (0, 1)], 12),
    "post": lambda rng: tube([(0, 0, 0), (0, 0.1, rng.uniform(2, 3))], rng.uniform(0.1, 0.2)),
    "slab": lambda rng: box(*rng.uniform(2, 3, 2), rng.uniform(0.2, 0.4)),
}


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """Three classes in ModelNet's layout, each with six training shapes and one to test."""
    root, rng = tmp_path_factory.mktemp("shapes"), np.random.default_rng(0)
    for name, make in MAKERS.items():
        for number in range(7):
            mesh = make(rng)
            lines = [f"v {x} {y} {z}" for x, y, z in mesh.vertices]
            lines += [f"f {a} {b} {c}" for a, b, c in mesh.faces + 1]
            path = root / name / ("train" if number else "test") / f"{name}_{number}.obj"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines))
    return root


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def small():
    """A built-in recipe, on a tiny backbone with random weights."""
    from shapeseek.training import load_recipe

    def shrink(name, epochs=2, **changes):
        backbone = {"name": "test_resnet", "pretrained": False}
        recipe = load_recipe(name).changed(backbone=backbone, views={"size": 64})
        return recipe.with_epochs(epochs).changed(**changes)

    return shrink
