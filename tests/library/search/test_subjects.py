"""A file is drawn, sized and found by its object, the right way up."""

import io
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize(
    ("asked", "wanted", "size"),
    [
        ("bracket_speck.stl", "bracket.stl", 100),
        ("bracket_ground.stl", "bracket.stl", 100),
        ("floaters_a.ply", "part_a.stl", 50.5),
    ],
)
def test_strays_change_neither_rank_nor_size_and_make_no_copy(library, cad, asked, wanted, size):
    library.add(cad, CASES / asked, CASES / wanted)
    own, best = library.search(CASES / asked, k=2)
    assert (own.size, max(own.extents)) == pytest.approx((size, size), rel=0.03)
    assert (best.path.name, best.is_close, best.copy) == (wanted, True, None)
    assert library.duplicates() == []


@pytest.mark.parametrize(
    ("asked", "count"), [("plate_of_copies_a.3mf", 6), ("presupported_a.stl", 1)]
)
def test_a_plate_and_a_supported_print_find_their_part(library, cad, asked, count):
    library.add(cad, CASES / "part_a.stl")
    best = library.search(CASES / asked)[0]
    assert (best.path.name, best.is_close, best.query_part.count) == ("part_a.stl", True, count)


def test_thumbnails_stand_upright_whichever_axis_is_up(library, tmp_path):
    legs = [moved(box(4, 4, 40), (x, y, 20)) for x in (-18, 18) for y in (-18, 18)]
    chair = joined(*legs, moved(box(40, 40, 4), (0, 0, 42)), moved(box(40, 4, 46), (0, 18, 67)))
    lying = moved(chair, turn=(-90, 0, 0))
    folder = tmp_path / "chairs"
    folder.mkdir()
    files = {"z.stl": chair, "z.obj": chair, "y.stl": lying, "y.obj": lying, "y.glb": lying}
    for n, (name, mesh) in enumerate(files.items(), 1):
        trimesh.Trimesh(mesh.vertices * n, mesh.faces).export(folder / name)
    library.add(folder)
    first, *others = (
        np.asarray(Image.open(io.BytesIO(library.thumbnail(entry.id))))[..., 3] > 128
        for entry in library.entries()
    )
    assert len(others) == 4
    assert all((first != other).mean() < 0.01 for other in others)
