"""The default model and its ranking, through the library, on generated parts."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from shapeseek import Library, Mesh
from shapeseek.demo import make_parts
from shapeseek.demo.files import write_stl
from shapeseek.demo.parts import bolt
from shapeseek.encoders import load_model
from shapeseek.geometry.sampling import sample_points
from shapeseek.ranking import Gallery, strategy_for
from shapeseek.ranking.diffusion import diffuse
from shapeseek.render import portrait, random_cameras

PARTS = {name.split("/")[1]: mesh for name, mesh in make_parts().items()}
ASKED = ["chair-arms", "mug-latte", "vase-round", "table-console"]
TURN = Rotation.random(random_state=0).as_matrix()


def strategy(gallery, query):
    return strategy_for(query)(gallery, query)


def kind(name):
    return name.split("-")[0]


def names(matches):
    return [match.path.stem for match in matches]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts").resolve()
    for name, mesh in PARTS.items():
        write_stl(folder / f"{name}.stl", mesh)
    return folder


@pytest.fixture(scope="module")
def indexed(folder):
    with Library(folder.parent / "ranking.shapeseek") as library:
        library.add(folder)
        yield library


@pytest.fixture
def spare(indexed, tmp_path):
    """A copy of the library, to change."""
    with Library(shutil.copy(indexed.path, tmp_path / "spare")) as library:
        yield library


def turned(name, tmp_path):
    write_stl(tmp_path / "query.stl", Mesh(PARTS[name].vertices @ TURN * 3, PARTS[name].faces))
    return tmp_path / "query.stl"


def scanned(name, tmp_path):
    rng, mesh = np.random.default_rng(0), PARTS[name]
    size = np.linalg.norm(mesh.extents)
    points = sample_points(mesh, 3000, seed=5) + rng.normal(0, 0.002 * size, (3000, 3))
    strays = points.mean(0) + rng.uniform(-size, size, (30, 3))
    np.savetxt(tmp_path / "query.xyz", np.r_[points, strays] @ TURN)
    return tmp_path / "query.xyz"


def pictured(name, tmp_path):
    cameras = random_cameras(3, np.random.default_rng(0))
    for n, camera in enumerate(cameras):
        shot = portrait(PARTS[name], 300, camera=camera)
        picture = Image.new("RGB", (400, 340), ("black", "white", "navy")[n])
        picture.paste(shot, (40, 20), shot)
        picture.save(tmp_path / f"{n}.jpg")
    return [tmp_path / f"{n}.jpg" for n in range(3)]


@pytest.mark.parametrize("name", ASKED)
@pytest.mark.parametrize("make", [turned, scanned])
def test_a_turned_mesh_or_a_noisy_scan_finds_its_model_then_its_kind(indexed, tmp_path, name, make):
    matches = indexed.search(make(name, tmp_path), k=3)
    assert names(matches)[0] == name
    assert matches[0].is_close
    assert matches[0].score > 0.97
    assert {kind(found) for found in names(matches)} == {kind(name)}


@pytest.mark.parametrize("name", ASKED)
def test_pictures_find_their_kind(indexed, tmp_path, name):
    found = names(indexed.search(pictured(name, tmp_path), k=3))
    assert kind(found[0]) == kind(name)
    assert name in found


def test_an_object_in_a_busy_picture_is_found(indexed, tmp_path):
    grain = np.random.default_rng(0).integers(150, 256, (9, 12, 3), dtype=np.uint8)
    photo, shot = Image.fromarray(grain).resize((400, 300)), portrait(PARTS["chair-ladder"], 280)
    photo.paste(shot.point(lambda value: value // 2), (60, 10), shot)
    photo.save(tmp_path / "photo.jpg")
    assert kind(names(indexed.search(tmp_path / "photo.jpg"))[0]) == "chair"


def test_a_mesh_finds_its_scan_in_the_library(spare, folder, tmp_path):
    spare.add(scanned("mug-latte", tmp_path))
    assert names(spare.search(folder / "mug-latte.stl", k=2)) == ["mug-latte", "query"]


@pytest.mark.parametrize("make", [turned, scanned, pictured])
def test_nothing_is_close_when_the_kind_is_left_out(spare, folder, tmp_path, make):
    for path in folder.glob("mug-*"):
        spare.remove(path)
    matches = spare.search(make("mug-latte", tmp_path), k=100)
    assert len(matches) == len(spare) > 30
    assert not any(match.is_close for match in matches)


@pytest.fixture(scope="module")
def screws():
    model = load_model()
    return [model.encode(model.preprocessing.shape(bolt(8, length))) for length in range(12, 92, 8)]


@pytest.mark.parametrize("count", [1, 2, 10])
def test_in_a_library_of_nothing_but_screws_the_nearest_length_wins(screws, count):
    model = load_model()
    gallery, wanted = Gallery.of(screws[:count]), min(count - 1, 4)
    ranking, stranger = (
        strategy(gallery, model.encode(model.preprocessing.shape(shape)))
        for shape in (bolt(8, 13 + 8 * wanted), PARTS["mug-tall"])
    )
    similarities = ranking.similarities({})
    assert (similarities.argmax(), similarities.max() > 0.85) == (wanted, True)
    assert ranking.margins()[wanted] > 0 > stranger.margins().max()


@pytest.mark.parametrize("count", [100, 600])
def test_results_do_not_depend_on_the_order_of_adding(screws, count):
    rng = np.random.default_rng(0)
    many = [
        replace(one, vector=one.vector + rng.normal(0, 0.01, 384))
        for one in (screws[n % 10] for n in range(count))
    ]
    shuffle = rng.permutation(count)
    first, second = (
        strategy(Gallery.of(shapes), screws[3]).similarities({})
        for shapes in (many, [many[n] for n in shuffle])
    )
    assert first[shuffle] == pytest.approx(second, abs=1e-5)
    assert set(np.argsort(-first)[:5] % 10) == {3}


def test_diffusion_follows_a_chain_past_a_nearer_stranger():
    angles = np.radians([0, 10, 20, 30, 40, 50, -35, -36, -37, -38])
    among = np.cos(angles[:, None] - angles)
    kin = diffuse(among, among[0] ** 8, neighbours=3)
    assert among[0, 5] < among[0, 6]
    assert kin[5] > 2 * kin[6]


def test_copies_of_a_part_do_not_hide_it_from_a_picture(spare, tmp_path):
    pictures = pictured("mug-latte", tmp_path)
    before = spare.search(pictures)[0]
    mesh = PARTS["mug-latte"]
    for n in range(2, 14):
        write_stl(tmp_path / "copies" / f"latte-{n}.stl", Mesh(mesh.vertices * n, mesh.faces))
    spare.add(tmp_path / "copies")
    assert "latte" in before.path.stem
    assert all("latte" in name for name in names(spare.search(pictures, k=13)))
