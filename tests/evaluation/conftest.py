from dataclasses import replace

import numpy as np
import onnx
import onnx.parser
import pytest

from shapeseek.demo.files import write_stl
from shapeseek.encoders import ModelCard
from shapeseek.geometry.solids import box, revolve
from shapeseek.render import Look

CARD = ModelCard("tiny", Look(size=16), classes=("slab", "post", "ball"))

# A network small enough to write by hand: a view's feature is how dark each of its rows is.
GRAPHS = {
    "view": """
        view (uint8[V, 16, 16] views) => (float[V, 16] features) <float white = {255}> {
            grey = Cast <to = 1> (views)
            dark = Sub (white, grey)
            features = ReduceMean <axes = [2], keepdims = 0> (dark)
        }""",
    "pool": """
        pool (float[V, 16] features) => (float[16] vector) {
            vector = ReduceMean <axes = [0], keepdims = 0> (features)
        }""",
    "points": """
        points (float[P, 3] cloud) => (float[16] vector)
            <int64[16] picks = {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 2}> {
            far = Abs (cloud)
            spread = ReduceMean <axes = [0], keepdims = 0> (far)
            vector = Gather (spread, picks)
        }""",
    # Always the same logits: the model's second class is the likeliest.
    "classes": """
        classes (float[16] vector) => (float[3] logits)
            <float[3] bias = {0, 1, 0}, float no = {0}> {
            total = ReduceSum (vector)
            nothing = Mul (total, no)
            logits = Add (nothing, bias)
        }""",
}


@pytest.fixture(scope="session")
def make_model(tmp_path_factory):
    def make(**changes):
        folder = tmp_path_factory.mktemp("model")
        card = replace(CARD, **changes)
        card.write(folder)
        for name, text in GRAPHS.items():
            if name != "points" or card.points:
                header = '<ir_version: 8, opset_import: ["" : 17]>'
                onnx.save(onnx.parser.parse_model(header + text), folder / f"{name}.onnx")
        return folder

    return make


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """ModelNet's layout. To test there are 2 balls, 4 posts and 3 slabs; to train, two of each."""
    root, rng = tmp_path_factory.mktemp("data"), np.random.default_rng(0)
    makers = {
        "ball": (2, lambda: revolve([(0, -1), (rng.uniform(0.8, 1), -0.4), (0.9, 0.4), (0, 1)], 9)),
        "post": (4, lambda: box(*rng.uniform(0.3, 0.4, 2), 3)),
        "slab": (3, lambda: box(*rng.uniform(2, 2.4, 2), 0.2)),
    }
    for name, (tests, make) in makers.items():
        for number in range(tests + 2):
            split = "test" if number < tests else "train"
            write_stl(root / name / split / f"{name}_{number}.stl", make())
    return root
