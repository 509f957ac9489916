import json
import shutil

import numpy as np
import pytest
from PIL import Image, ImageColor

from shapeseek import ModelError, ShapeError, ShapeseekError, read_shape
from shapeseek.cli.main import main
from shapeseek.encoders import Model, load_model
from shapeseek.evaluation import evaluate, evaluate_embeddings, list_dataset, plots
from shapeseek.evaluation.describe import describe_samples
from shapeseek.evaluation.sheet import RED
from shapeseek.render import Look, draw_views


@pytest.fixture(scope="module")
def model(make_model):
    return make_model()


@pytest.fixture(scope="module")
def result(data, model):
    return evaluate(data, model)


def test_the_test_split_is_scored_with_the_vectors_that_a_library_would_hold(result, data, model):
    loaded = load_model(model)
    paths = sorted(data.glob("*/test/*"))
    expected = [
        loaded.encode(loaded.preprocessing.shape(read_shape(path))).vector for path in paths
    ]

    assert result.data.names == [path.relative_to(data).as_posix() for path in paths]
    np.testing.assert_allclose(result.vectors, expected, rtol=1e-5)
    assert list(result.rankings) == ["plain", "reciprocal", "by_class", "by_posteriors"]
    assert result.rankings["plain"].strict_map > 0.9


def test_accuracy_matches_classes_by_name_not_by_number(result):
    assert result.accuracy == pytest.approx(4 / 9)  # it calls everything a post


def test_each_view_is_encoded_once_however_many_draws(data, model, result, monkeypatch):
    encoded, view_features = [], Model.view_features

    def counting(self, views):
        encoded.append(len(views))
        return view_features(self, views)

    monkeypatch.setattr(Model, "view_features", counting)
    by_views = evaluate(data, model, cameras=["fixed", "anywhere"]).by_views

    assert sum(encoded) == 9 * (12 + 12)
    fixed, anywhere = by_views["fixed"], by_views["anywhere"]
    assert [row.views for row in fixed] == list(range(1, 13))
    assert fixed[-1].metrics.strict_map == pytest.approx(result.rankings["plain"].strict_map)
    assert fixed[-1].accuracy == result.accuracy
    assert anywhere[0].metrics.strict_map < fixed[0].metrics.strict_map


def test_views_from_other_cameras_are_turned_as_a_users_pictures_are(data, make_model):
    model = load_model(make_model(turned_pictures=True))
    sample = list_dataset(data).test[-1]
    [described] = describe_samples([sample], model, ["fixed", "anywhere"], False, lambda *_: None)
    assert described.features["fixed"].shape == (12, 1, 16)
    assert described.features["anywhere"].shape == (12, 4, 16)

    picture = Image.fromarray(draw_views(read_shape(sample.paths[0]), Look())[1])
    vectors = [
        model.encode(model.preprocessing.pictures([picture.rotate(degrees)])).vector
        for degrees in (0, 90, 180)
    ]
    np.testing.assert_allclose(vectors, [vectors[0]] * 3, atol=0.02 * vectors[0].max())
    result = evaluate(data, model.folder, cameras=["anywhere"], counts=[1, 4])
    assert [row.views for row in result.by_views["anywhere"]] == [1, 4]


def test_an_unreadable_test_file_fails_the_evaluation(data, model, tmp_path):
    shutil.copytree(data, tmp_path / "data")
    (tmp_path / "data/post/test/broken.stl").write_text("<html>Not found</html>")
    with pytest.raises(ShapeError, match=r"broken\.stl"):
        evaluate(tmp_path / "data", model)


def test_ready_made_views_serve_a_model_that_needs_them_in_order(data, make_model, tmp_path):
    for path in data.glob("*/test/*"):
        folder = tmp_path / path.parent.relative_to(data)
        folder.mkdir(parents=True, exist_ok=True)
        for number, view in enumerate(draw_views(read_shape(path), Look(size=48))):
            Image.fromarray(view).save(folder / f"{path.stem}_{number + 1:03}.png")
    model = make_model(ordered_views=True)

    result = evaluate(tmp_path, model)
    assert len(result.vectors) == 9
    assert result.rankings["plain"].strict_map > 0.9

    with pytest.raises(ModelError, match="all twelve views"):
        evaluate(tmp_path, model, cameras=["fixed"])
    with pytest.raises(ShapeseekError, match="need models to draw"):
        evaluate(tmp_path, make_model(), cameras=["random"])
    (tmp_path / "slab/test/slab_1_005.png").unlink()
    with pytest.raises(ShapeseekError, match=r"slab_1_001\.png: its shape has 11 views"):
        evaluate(tmp_path, model)


def test_the_default_model_counts_each_picture_as_one_view(data, tmp_path):
    for path in sorted(data.glob("*/train/*"))[:3]:
        folder = tmp_path / path.parts[-3] / path.stem
        folder.mkdir(parents=True)
        for number, view in enumerate(draw_views(read_shape(path), Look(size=48))[:2]):
            Image.fromarray(view).save(folder / f"{number}.png")

    assert [row.views for row in evaluate(tmp_path, cameras=["fixed"]).by_views["fixed"]] == [1, 2]

    Image.new("RGB", (48, 48), "white").save(folder / "1.png")
    with pytest.raises(ShapeError, match=f"{folder.name}.*blank"):
        evaluate(tmp_path)


def test_exported_vectors_score_the_same_in_any_order(result, data, tmp_path):
    path = tmp_path / "vectors.npz"
    path.write_bytes(result.embeddings())
    with np.load(path) as saved:
        arrays = dict(saved)
    order = np.random.default_rng(0).permutation(9)
    np.savez(path, **arrays | {key: arrays[key][order] for key in ("paths", "vectors")})
    np.save(tmp_path / "vectors.npy", result.vectors)

    assert evaluate_embeddings(data, path).as_dict() == result.as_dict() | {"method": path.name}
    bare = evaluate_embeddings(data, tmp_path / "vectors.npy")
    rankings = result.as_dict()["rankings"]
    assert bare.as_dict()["rankings"] == {name: rankings[name] for name in ("plain", "reciprocal")}


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"features": np.ones((9, 4))}, "no array named 'vectors'"),
        ({"vectors": np.ones((8, 4))}, "a row for each of 9"),
        ({"vectors": np.full((9, 4), np.nan)}, "not all finite"),
        ({"vectors": np.ones((1, 4)), "paths": ["ball/test/ball_0.stl"]}, "lacks 8 files"),
        ({"vectors": np.ones((9, 4)), "probabilities": np.ones((9, 3))}, "add up to 1"),
        ({"vectors": np.array([{}], object)}, "plain arrays"),
    ],
)
def test_embeddings_that_do_not_fit_are_refused(data, tmp_path, arrays, message):
    np.savez(tmp_path / "other.npz", **arrays)
    with pytest.raises(ShapeseekError, match=message):
        evaluate_embeddings(data, tmp_path / "other.npz")


def test_the_sample_sheet_frames_errors_in_red(result):
    sheet = np.asarray(plots.samples_sheet(result))
    red = (sheet == ImageColor.getrgb(RED)).all(axis=2)
    # A line through each row of cards crosses two sides of each wrong match: the ball has 7
    # among its 8 matches, the post 5 and the slab 6.
    lines = red[[len(sheet) * (2 * row + 1) // 6 for row in range(3)]].astype(int)
    assert (np.diff(lines) == 1).sum(axis=1).tolist() == [14, 10, 12]


def test_the_command_prints_and_draws_everything(data, make_model, tmp_path, capsys):
    out, vectors = tmp_path / "report", tmp_path / "vectors.npz"
    arguments = ["evaluate", data, "--model", make_model(points=64), "--views", "random"]

    assert main([*map(str, arguments), "--out", str(out), "--export", str(vectors)]) == 0

    printed = capsys.readouterr().out
    figures = json.loads((out / "metrics.json").read_text())
    assert "tiny on 9 test shapes of 3 classes" in printed
    assert "re-ranked by class" in printed
    assert len(figures["by_views"]["random"]) == 12
    assert printed.splitlines()[-2].split()[2:] == [
        f"{column['strict_map']:.2f}" for column in figures["cross_modal"]
    ]
    assert figures["cross_modal"][1]["strict_map"] == figures["rankings"]["plain"]["strict_map"]
    for name in ("precision-recall", "tsne", "views", "samples"):
        with Image.open(out / f"{name}.png") as picture:
            assert np.asarray(picture).std() > 5

    assert main(["evaluate", str(data), "--embeddings", str(vectors), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rankings"] == figures["rankings"]


def test_the_command_writes_nothing_among_the_data(data, capsys):
    assert main(["evaluate", str(data), "--out", str(data / "report")]) == 1
    assert "outside" in capsys.readouterr().err
    assert not (data / "report").exists()


def test_the_default_model_is_scored_as_search_ranks(data):
    result = evaluate(data, split="train")
    assert list(result.rankings) == ["search", "plain", "reciprocal"]
    assert result.scores.shape == (6, 6)
    assert result.rankings["search"].nearest_neighbour == 1


def test_a_model_that_was_evaluated_serves_searches_with_its_classes(data, model, tmp_path, capsys):
    library = ["--library", str(tmp_path / "library.shapeseek")]
    assert main(["index", str(data / "slab/train"), "--model", str(model), *library]) == 0
    capsys.readouterr()

    assert main(["search", str(data / "slab/test/slab_0.stl"), *library]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "The query's predicted class is post."
    assert all(" post " in line for line in lines[-2:])
