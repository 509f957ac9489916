"""A trained model's folder gives the vectors that its network gave in training."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import timm
import torch
from PIL import Image
from torch.nn import functional

from shapeseek import Library, read_shape
from shapeseek.encoders import load_model
from shapeseek.encoders.dinov2.weights import BASE_WEIGHTS, WEIGHTS
from shapeseek.encoders.preprocessing import network_points
from shapeseek.encoders.runtime import compile_graph
from shapeseek.errors import ModelError, ShapeseekError
from shapeseek.evaluation import list_dataset
from shapeseek.geometry.sampling import sample_points
from shapeseek.networks.backbone import Pixels
from shapeseek.networks.embedder import Classifier, Head
from shapeseek.render import Look, draw_views
from shapeseek.training import load_recipe, train
from shapeseek.training.cache import Cache
from shapeseek.training.inputs import read_inputs
from shapeseek.training.loop import embed
from shapeseek.training.progress import Progress
from shapeseek.training.trunk import make_trunk


def vectors_in_training(trained, recipe, samples, cache):
    """Through the training cache and PyTorch."""
    trunk, network = make_trunk(recipe, cache), trained.network
    head = network.views.extractor.head if recipe.points else network.head
    with Cache(cache, trunk.look, trunk.frozen) as store:
        inputs = read_inputs(samples, recipe, head, store, Progress())
    return embed(network, inputs.examples(*inputs.columns))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("pcnn-cpu", {}),
        ("pcnn", {"views": {"cameras": "principal"}}),
        ("deepccfv", {"backbone": {"tune": "last-stage"}, "head": {"width": 64}}),
        ("deepccfv", {"views": {"per_step": 3}, "head": {"name": "view-sets", "weighted": True}}),
    ],
)
def test_served_vectors_and_classes_are_those_of_training(
    name, changes, data, small, cache, tmp_path
):
    recipe, samples = small(name, **changes), list_dataset(data).test
    trained = train(data, recipe, tmp_path, cache=cache)
    expected = vectors_in_training(trained, recipe, samples, cache)
    model = load_model(tmp_path)
    served = [model.encode(model.preprocessing.shape(read_shape(s.paths[0]))) for s in samples]

    # Far closer to training's vectors than two shapes are to each other.
    tolerance = 0.05 * torch.pdist(expected).min().item()
    vectors = np.array([encoding.vector for encoding in served])
    assert np.linalg.norm(vectors - expected.numpy(), axis=1).max() < tolerance
    classes = trained.network.classify(expected).softmax(dim=1).detach()
    np.testing.assert_allclose([encoding.classes for encoding in served], classes, atol=5e-3)
    assert model.card.classes == ("ball", "post", "slab")
    assert model.card.ordered_views == name.startswith("pcnn")
    assert not model.card.turned_pictures  # each is upright, or needs its views in order


@pytest.mark.parametrize(
    ("name", "changes"), [("thorough", {}), ("quick", {"backbone": {"name": "default-full"}})]
)
def test_the_full_backbones_are_served_as_trained_and_answer_a_picture(
    name, changes, data, cache, tmp_path
):
    recipe = load_recipe(name).changed(views={"fixed": 4, "around": 1, "anywhere": 1}, **changes)
    trained = train(data, recipe.with_epochs(4), tmp_path / "model", cache=cache)
    samples, model = list_dataset(data).test, load_model(trained.folder)
    served = [
        model.encode(model.preprocessing.shape(read_shape(s.paths[0]))).vector for s in samples
    ]
    expected = vectors_in_training(trained, recipe, samples, cache)
    np.testing.assert_allclose(served, expected, atol=5e-3)

    assert model.card.turned_pictures
    slab = data / "slab/test/slab_0.obj"
    Image.fromarray(draw_views(read_shape(slab), Look())[1]).save(tmp_path / "slab.png")
    with Library(tmp_path / "shapes.shapeseek", model=trained.folder) as library:
        library.add(*data.glob("*/test"))
        [match] = library.search(tmp_path / "slab.png", k=1)
    assert (match.path.name, match.predicted_class) == (slab.name, "slab")


def timm_tokens(weights, views):
    """The ninth and the last block's (patches, class token)."""
    pixels = Pixels(timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD)
    config = {"file": str(weights.path()), "custom_load": False}
    name, size = weights.hub_id.removeprefix("timm/"), views.shape[1]
    network = timm.create_model(name, True, None, config, img_size=size)
    with torch.no_grad():
        _, blocks = network.forward_intermediates(
            pixels(torch.from_numpy(views)), [8, 11], True, True
        )
    return [(patches, token[:, 0]) for patches, token in blocks]


@pytest.mark.parametrize(("name", "cell"), [("default-full", 9), ("dinov2-pair", 7)])
def test_the_full_backbones_give_the_features_of_timms_networks(name, cell, data, cache):
    trunk = make_trunk(load_recipe("quick").changed(backbone={"name": name}), cache)
    views = draw_views(read_shape(data / "ball/test/ball_0.obj"), trunk.look)[:3]
    box = (7, 7, 7 + 14 * cell, 7 + 14 * cell)
    shrunk = np.array([Image.fromarray(view).reduce(cell, box) for view in views]).reshape(3, -1)
    (early, early_token), (late, late_token) = timm_tokens(WEIGHTS, views)
    expected = [late_token, coarse := torch.from_numpy(shrunk / 255)]
    if name == "dinov2-pair":
        squares = functional.avg_pool2d(late, 2).flatten(2).unbind(2)
        others = late.mean((2, 3)), early_token, early.mean((2, 3)), *squares
        expected = [timm_tokens(BASE_WEIGHTS, views)[1][1], *expected, *others]

    features = torch.from_numpy(compile_graph(trunk.frozen)(views))
    parts = features.split([part.shape[1] for part in expected], dim=1)
    for ours, theirs in zip(parts, expected, strict=True):
        if theirs is coarse:
            np.testing.assert_allclose(ours, coarse, atol=1 / 255)
        assert torch.cosine_similarity(ours, theirs).min() > 0.97


@pytest.fixture(scope="module")
def cross_modal(data, cache, tmp_path_factory):
    recipe = load_recipe("cross-modal-cpu").with_epochs(4)
    recipe = recipe.changed(
        head={"width": 64},
        points={"count": 64, "widths": [16, 16], "pooled_width": 32},
        joint={"width": 16, "training": {"learning_rate": 5e-3}},
    )
    return recipe, train(data, recipe, tmp_path_factory.mktemp("cross-modal"), cache=cache)


def test_cross_modal_runs_three_stages_and_serves_both_branches(cross_modal, data, cache):
    recipe, trained = cross_modal
    assert {name: len(epochs) for name, epochs in trained.history.items()} == dict.fromkeys(
        ("views", "points", "joint"), 4
    )
    samples, model = list_dataset(data).test, load_model(trained.folder)
    expected = vectors_in_training(trained, recipe, samples, cache)
    for sample, vectors in zip(samples, expected, strict=True):
        mesh = read_shape(sample.paths[0])
        served = [model.encode(model.preprocessing.shape(mesh)).vector]
        served.append(model.point_vector(network_points(mesh, model.card)))
        np.testing.assert_allclose(served, vectors, atol=5e-3)


def test_meshes_clouds_and_pictures_find_each_other_without_torch(cross_modal, data, tmp_path):
    (tmp_path / "scans").mkdir()
    for size, path in zip((40, 5000, 500), sorted(data.glob("*/test/*")), strict=True):
        np.save(tmp_path / "scans" / path.stem, sample_points(read_shape(path), size) * 25 + 900)
    slab = data / "slab/test/slab_0.obj"
    Image.fromarray(draw_views(read_shape(slab), Look())[1]).save(tmp_path / "slab.png")
    script = """if True:
        import sys
        from shapeseek import Library
        model, meshes, *queries = sys.argv[1:]
        with Library("mixed.shapeseek", model=model) as library:
            library.add(meshes, "scans")
            for query in queries:
                found = library.search(query, k=2)
                print(*sorted(f"{m.path.name}:{m.predicted_class}" for m in found))
        assert "torch" not in sys.modules
    """
    queries = [slab, "scans/slab_0.npy", "slab.png"]
    (tmp_path / "meshes").mkdir()
    for path in data.glob("*/test/*"):
        shutil.copy(path, tmp_path / "meshes")
    command = [sys.executable, "-c", script, cross_modal[1].folder, "meshes", *queries]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["slab_0.npy:slab slab_0.obj:slab"] * 3, done.stderr


def test_ready_made_views_train_whatever_their_number(data, small, cache, tmp_path):
    for number, path in enumerate(data.glob("*/train/*")):
        folder = tmp_path / "views" / path.parts[-3]
        folder.mkdir(parents=True, exist_ok=True)
        for view, pixels in enumerate(
            draw_views(read_shape(path), Look(size=64))[: 2 + number % 2]
        ):
            Image.fromarray(pixels).save(folder / f"{path.stem}_{view:03}.png")
    with pytest.raises(ShapeseekError, match=r"has [23] views.*needs 12"):
        train(tmp_path / "views", small("pcnn-cpu"), tmp_path / "model", cache=cache)
    with pytest.raises(ShapeseekError, match="not view images"):
        train(tmp_path / "views", small("cross-modal-cpu"), tmp_path / "model", cache=cache)

    recipe = small("deepccfv-cpu", head={"width": 64}, views={"cameras": "principal"})
    assert train(tmp_path / "views", recipe, tmp_path / "model", cache=cache).shapes == 18
    assert not load_model(tmp_path / "model").card.turned_pictures


def test_the_example_trains_its_own_head_and_searches(data, tmp_path, capsys):
    example = Path(__file__).parents[2] / "examples/own_network.py"
    runpy.run_path(str(example))["main"](str(data), str(tmp_path))
    found = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines()]
    assert [(name, Path(path).parts[-3]) for _, name, path in found] == [("ball", "ball")] * 5


def test_a_head_that_export_would_change_is_refused(data, small, cache, tmp_path):
    class Looping(Head):
        def __init__(self, channels, classes):
            super().__init__()
            self.classifier = Classifier(channels, classes)

        def forward(self, features):
            return sum(features[:, view] for view in range(features.shape[1]))

    with pytest.raises(ModelError, match="no Python loop"):
        train(data, small("pcnn-cpu", epochs=1), tmp_path, head=Looping, cache=cache)
    assert not (tmp_path / "card.json").exists()


def test_the_int8_trunk_is_close_to_the_float_one_and_ignores_its_batch(data, small, cache):
    recipe = small("pcnn-cpu", backbone={"name": "resnet18"})
    trunk = make_trunk(recipe, cache)
    exact = make_trunk(recipe.changed(backbone={"tune": "all"}), cache).trained
    views = draw_views(read_shape(data / "ball/test/ball_0.obj"), trunk.look)
    rough = compile_graph(trunk.frozen)
    cosines = torch.cosine_similarity(
        torch.from_numpy(rough(views)).flatten(1), exact(torch.from_numpy(views)).flatten(1)
    )
    assert b"QuantizeLinear" in trunk.frozen
    assert cosines.min() > 0.99
    np.testing.assert_allclose(rough(views[3:4])[0], rough(views)[3], atol=1e-4)
