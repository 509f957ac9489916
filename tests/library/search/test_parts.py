"""Parts in a library: stored once, found by search, and proved for `where_used` and `parts`."""

import io
import shutil

import numpy as np
import pytest
from PIL import Image
from prints import (
    at,
    bolted,
    figure,
    flange,
    flat,
    lifted,
    pin,
    pose,
    save,
    save_scene,
    supports_under,
)

from shapeseek import Library, LibraryError
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved


@pytest.fixture(scope="module")
def shop(tmp_path_factory, stock):
    folder = tmp_path_factory.mktemp("shop").resolve()
    held = lifted(figure())
    mirror = np.diag([-1, 1, 1, 1])
    plate = [
        ("", flange(sides=40), [pose(), pose(0, 100, 0, (0, 0, 70))]),
        ("", flange(), [pose(200) @ mirror]),
        ("", flange(bore=5.6), [pose(300)]),
    ]
    meshes = {
        "flange": flange(),
        "pin": pin(),
        "large pin": moved(pin(), scale=2),
        "plate": flat(plate),
        "figure": figure(),
        "supported": joined(held, *supports_under(held)),
    }
    for name, mesh in meshes.items():
        save(folder / f"{name}.stl", mesh)
    shutil.copy(folder / "supported.stl", folder / "supported again.stl")
    save_scene(folder / "bolted.glb", bolted())
    with Library(tmp_path_factory.mktemp("library") / "library") as library:
        library.add(folder, stock)
        yield library, folder


def told(uses):
    return [(use.path.name, use.count, use.part and use.part.name) for use in uses]


def test_where_used_proves_counts_and_names(shop):
    library, folder = shop
    assert told(library.where_used(folder / "pin.stl")) == [("bolted.glb", 4, "pin")]
    uses = library.where_used(folder / "flange.stl", near=True)
    assert told(uses) == [("bolted.glb", 1, "flange"), ("plate.stl", 2, "")]
    assert told(uses.mirrored) == told(uses.near) == [("plate.stl", 1, "")]
    assert "0.4 wider" in uses.near[0].difference
    assert [use.copy for use in uses] == [None, None]
    assert uses.unchecked == []


def test_a_part_that_is_not_indexed_also_finds_its_own_file(shop, tmp_path):
    library, _ = shop
    save(tmp_path / "new.ply", at(pin(sides=50), pose(5, 6, 7, (10, 20, 30))))
    uses = library.where_used(tmp_path / "new.ply")
    assert told(uses) == [("bolted.glb", 4, "pin"), ("pin.stl", 1, None)]
    assert uses[1].copy == "same"


def test_a_query_of_several_parts_needs_enough_of_each(shop, tmp_path):
    library, folder = shop
    for pins, expected in ((2, [("bolted.glb", 1, "pieces")]), (5, [])):
        places = [pose(100 + 20 * n) for n in range(pins)]
        save(tmp_path / "kit.stl", flat([("", flange(), [pose()]), ("", pin(), places)]))
        uses = library.where_used(tmp_path / "kit.stl")
        assert [(use.path.name, use.count, use.relation) for use in uses] == expected
    uses = library.where_used(folder / "supported.stl")
    assert {use.path.name for use in uses} == {"figure.stl", "supported again.stl"}


@pytest.mark.parametrize("is_indexed", [True, False])
def test_a_parts_list_names_the_files_that_are_each_part(shop, tmp_path, is_indexed):
    library, folder = shop
    path = folder / "bolted.glb" if is_indexed else save_scene(tmp_path / "new.3mf", bolted())
    parts = library.parts(path)
    assert [(p.name, p.count, p.units, round(p.size)) for p in parts] == [
        ("flange", 1, "mm", 60),
        ("pin", 4, "mm", 17),
    ]
    assert [[m.path.name for m in p.matches] for p in parts] == [["flange.stl"], ["pin.stl"]]
    assert [mesh.area for mesh in library.read_parts(path)] == pytest.approx(
        [p.area for p in parts], 1e-4
    )
    (alone,) = library.parts(folder / "pin.stl")
    assert (alone.number, alone.count, alone.matches) == (0, 1, [])


def test_search_ranks_each_file_once_and_a_parts_own_file_first(shop, tmp_path):
    library, _ = shop
    save(tmp_path / "new.stl", flange(length=61, sides=40))
    matches = library.search(tmp_path / "new.stl", k=99)
    assert len({match.path for match in matches}) == len(matches) == len(library) == 14
    own, *holders = matches[:3]
    assert (own.path.name, own.part, own.count) == ("flange.stl", None, 1)
    assert {match.path.name for match in holders} == {"bolted.glb", "plate.stl"}
    assert all(m.is_close and not m.copy and round(m.part.size) == 60 for m in holders)
    assert sorted((m.score for m in matches), reverse=True) == [m.score for m in matches]


def test_size_filters_go_by_the_part(shop):
    library, folder = shop
    for filters in ({"same_size": True}, {"max_size": 18}):
        matches = library.search(folder / "pin.stl", **filters)
        assert told(matches) == [("pin.stl", 1, None), ("bolted.glb", 4, "pin")]


def test_an_assembly_or_a_supported_figure_finds_its_parts(shop, tmp_path):
    library, folder = shop
    own, *parts = library.search(folder / "bolted.glb", k=4)
    assert (own.is_query, own.part, own.query_part) == (True, None, None)
    found = {(match.path.name, match.query_part.name) for match in parts}
    assert {("flange.stl", "flange"), ("pin.stl", "pin")} <= found
    held = lifted(figure(), (50, 0, 30))
    save(tmp_path / "new.stl", joined(held, *supports_under(held, jointed=True)))
    assert library.search(tmp_path / "new.stl", k=1)[0].path.name == "figure.stl"


def test_a_holder_is_no_duplicate_but_a_supported_figure_is_a_variant(shop):
    library, _ = shop

    def groups(**options):
        found = library.duplicates(**options)
        return sorted([(m.path.stem, m.relation) for m in group.members] for group in found)

    assert groups(near=True) == [[("supported", "reference"), ("supported again", "identical")]]
    figures, pins = groups(variants=True)
    assert figures[0] == ("figure", "reference")
    assert sorted(figures[1:]) == [("supported", "supported"), ("supported again", "supported")]
    assert {name for name, _ in pins} == {"pin", "large pin"}


def test_a_thumbnail_highlights_the_part_where_it_is(shop):
    library, folder = shop
    (entry,) = library.entries(under=folder / "bolted.glb")
    plain, large, small = (
        np.asarray(Image.open(io.BytesIO(library.thumbnail(entry.id, part))), int)
        for part in range(3)
    )
    none, flange_at, pins_at = (
        (one[..., 0] - one[..., 2] > 60) & (one[..., 3] > 128) for one in (plain, large, small)
    )
    drawn = plain[..., 3] > 128
    assert not none.any()
    assert flange_at.sum() > 2 * pins_at.sum() > 500
    assert ((flange_at | pins_at) != drawn).mean() < 0.03
    with pytest.raises(LibraryError, match="no part 3"):
        library.thumbnail(entry.id, 3)


@pytest.mark.parametrize("order", [("pin", "plate", "tray"), ("tray", "plate", "pin")])
def test_a_mesh_is_stored_and_encoded_once_in_any_order(tmp_path, order):
    poses = [pose(40 * n, 5, 9, (n, 20 * n, 50 * n)) for n in range(1, 8)]
    meshes = {"plate": flat([("", pin(), poses[:4])]), "tray": flat([("", pin(), poses[4:])])}
    with Library(tmp_path / "library") as library:
        encoded = 0
        for name in order:
            save(tmp_path / f"{name}.stl", meshes.get(name, pin()))
            encoded += library.add(tmp_path / f"{name}.stl").encoded
        assert encoded == library.info().shapes == 3
        assert told(library.where_used(tmp_path / "pin.stl")) == [
            ("plate.stl", 4, ""),
            ("tray.stl", 3, ""),
        ]
        library.remove(tmp_path / "pin.stl")
        assert library.info().shapes == 3


def test_a_holder_that_has_changed_is_not_vouched_for(library, tmp_path):
    folder = tmp_path.resolve() / "cad"
    folder.mkdir()
    save(folder / "plate.stl", flat([("", pin(), [pose(), pose(30)])]))
    library.add(folder)
    save(tmp_path / "pin.stl", pin())
    away = folder.rename(tmp_path / "away")
    assert told(library.where_used(tmp_path / "pin.stl")) == [("plate.stl", 2, "")]
    save(away.rename(folder) / "plate.stl", box(1, 2, 3))
    uses = library.where_used(tmp_path / "pin.stl")
    assert (uses, [failure.path.name for failure in uses.unchecked]) == ([], ["plate.stl"])
