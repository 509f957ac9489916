import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from checks import names
from PIL import Image

from shapeseek import Library, LibraryError, ShapeError, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import box, moved, revolve
from shapeseek.render import portrait
from shapeseek.workers import Workers

PROFILE = [(0, 0), (10, 0), (10, 4), (4, 6), (4, 30), (7, 40), (0, 40)]


@pytest.fixture(scope="module")
def shop(stock, primed, tmp_path_factory):
    """The stock, two more copies of its gear, and one pawn at three sizes and tessellations."""
    folder = tmp_path_factory.mktemp("shop").resolve()
    shutil.copytree(stock, folder / "stock")
    for name in ("a-gear.stl", "z-gear.stl"):
        shutil.copy(stock / "gear.stl", folder / name)
    for scale, sides in [(1, 48), (2, 40), (5, 64)]:
        write_stl(folder / f"pawn-{scale}.stl", moved(revolve(PROFILE, sides), scale=scale))
    with Library(shutil.copy(primed, tmp_path_factory.mktemp("index") / "library")) as library:
        library.add(folder)
        yield library, folder


def test_every_file_is_ranked_once_and_the_query_s_own_comes_first(shop, monkeypatch):
    library, folder = shop
    for entry in library.entries():
        matches = library.search(entry.path, k=1000)
        assert sorted(match.id for match in matches) == sorted(e.id for e in library.entries())
        assert [match.id for match in matches if match.is_query] == [matches[0].id] == [entry.id]
        scores = [match.score for match in matches]
        assert scores == sorted(scores, reverse=True) and 0 <= scores[-1] < scores[0] <= 1
        assert library.search(str(entry.path), k=2) == matches[:2]
        assert library.search_by_id(entry.id, k=1000) == matches
    monkeypatch.setattr(Workers, "converse", lambda *_, **__: pytest.fail("a file was read"))
    gears = library.search(folder / "z-gear.stl", k=4)
    assert names(gears[:3]) == ["z-gear.stl", "a-gear.stl", "gear.stl"]
    assert [match.copy for match in gears] == ["identical"] * 3 + [None]


def test_a_turned_mesh_a_scan_and_pictures(shop, tmp_path):
    library, folder = shop
    mug = read_shape(folder / "stock" / "mug.stl")
    write_stl(tmp_path / "turned.stl", moved(mug, (9, 9, 9), (70, 20, 10), scale=3))
    np.savetxt(tmp_path / "scan.xyz", sample_points(mug, 5000))
    portrait(mug, 300).save(tmp_path / "front.png")
    portrait(moved(mug, turn=(0, 0, 120)), 300).save(tmp_path / "back.PNG")
    pictures = [tmp_path / "front.png", tmp_path / "back.PNG"]
    for query in (tmp_path / "turned.stl", [tmp_path / "scan.xyz"], pictures):
        (best,) = library.search(query, k=1)
        assert (best.path.name, best.is_query) == ("mug.stl", False)
    query = library.read_query(pictures)
    assert (query.kind, query.size, len(query.thumbnails)) == ("pictures", None, 2)
    with pytest.raises(LibraryError, match="no size"):
        library.search(query, same_size=True)


@pytest.mark.parametrize(
    ("scale", "order"), [(1.1, [1, 2, 5]), (3, [2, 5, 1]), (9, [5, 1, 2]), (30, [1, 5, 2])]
)
def test_between_equal_shapes_the_nearer_size_comes_first_or_else_the_very_mesh(
    shop, tmp_path, scale, order
):
    write_stl(tmp_path / "pawn.stl", moved(revolve(PROFILE, 48), turn=(30, 40, 50), scale=scale))
    matches = shop[0].search(tmp_path / "pawn.stl", k=3)
    assert names(matches) == [f"pawn-{size}.stl" for size in order]


def test_filters_give_the_unfiltered_order_less_what_they_exclude(shop):
    library, folder = shop
    query = library.read_query(folder / "pawn-2.stl")
    everything = library.search(query, k=100)
    for filters, keeps in [
        ({"under": folder / "stock"}, lambda m: m.path.parent.name == "stock"),
        ({"min_size": 40, "max_size": 100}, lambda m: 40 <= m.size <= 100),
        ({"same_size": True}, lambda m: abs(m.size - 80) < 4),
        ({"under": folder / "z-gear.stl", "format": "stl"}, lambda m: m.path.stem == "z-gear"),
    ]:
        expected = [match.id for match in everything if keeps(match)]
        assert 0 < len(expected) < len(everything)
        assert [match.id for match in library.search(query, k=100, **filters)] == expected
    assert library.search(query, format="step") == library.search(query, under=folder / "st") == []


def test_bad_queries(shop, tmp_path):
    library, folder = shop
    (tmp_path / "blank.png").touch()
    Image.new("RGB", (64, 64), "white").save(tmp_path / "white.png")
    portrait(box(1, 2, 3), 64).save(tmp_path / "box.png")
    for query, message in [
        (tmp_path / "missing.stl", "missing.stl"),
        (tmp_path / "blank.png", "blank.png: the file is empty"),
        ([tmp_path / "box.png", tmp_path / "white.png"], "white.png: the picture is blank"),
        ([folder / "a-gear.stl", tmp_path / "blank.png"], "a-gear.stl: not a picture"),
    ]:
        with pytest.raises(ShapeError, match=message):
            library.search(query)
    for query, k in [([], 1), (["a.png"] * 25, 1), (folder / "a-gear.stl", 0)]:
        with pytest.raises(LibraryError):
            library.search(query, k)


def test_searches_from_many_threads_agree(shop):
    library, _ = shop
    files = [entry.path for entry in library.entries()] * 4
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(library.search, files)) == list(map(library.search, files))


def test_a_search_sees_what_another_connection_wrote(library, cad):
    query = cad / "gear.stl"
    assert library.search(query) == []
    with Library(library.path) as other:
        other.add(cad)
        assert len(library.search(query)) == 4
        other.remove(cad / "sub")
        assert sorted(names(library.search(query))) == ["bolt.stl", "gear.stl"]


def test_the_library_can_be_changed_while_a_search_fits_shapes(library, cad, tmp_path, monkeypatch):
    library.add(cad)
    np.savetxt(tmp_path / "scan.xyz", sample_points(read_shape(cad / "gear.stl"), 3000))
    query, run = library.read_query(tmp_path / "scan.xyz"), Workers.run

    def remove_then_fit(*arguments):
        monkeypatch.undo()
        # Another thread needs the lock, and its write needs every transaction to have ended.
        assert ThreadPoolExecutor(1).submit(library.remove, cad / "sub").result(timeout=60) == 2
        return run(*arguments)

    monkeypatch.setattr(Workers, "run", remove_then_fit)
    assert names(library.search(query)) == ["gear.stl", "bolt.stl"]
