"""Other sizes of a part, and the filter by three dimensions."""

import numpy as np
import pytest
from workshop import block, placed, rod, run, save, screw

from shapeseek import Library, LibraryError
from shapeseek.matching.lengths import length_changes

SCREWS = [(6, 8), (6, 30), (6, 40), (6, 90), (5, 30), (8, 10), (8, 40), (12, 60)]


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    root = tmp_path_factory.mktemp("sizes").resolve()
    for seed, (thread, length) in enumerate(SCREWS):
        save(
            root / f"M{thread}x{length}.stl",
            placed(screw(thread, length, 32 + 16 * (seed % 2)), seed),
        )
    save(root / "rod.stl", placed(rod(9.6, 38)))  # in a box of the same section as an M6's
    for seed, sides in enumerate([(40, 20, 5), (42, 21, 5.4), (45, 22, 6), (80, 40, 10)]):
        save(root / f"block {sides[0]}.stl", placed(block(*sides), seed))
    with Library(root / "library") as library:
        library.add(root)
        yield library


def stems(found):
    return [one.path.stem for one in found]


def test_other_lengths_of_a_thread_follow_its_copies_however_unlike_they_look(stock):
    matches = stock.search(stock.path.with_name("M6x30.stl"), k=6)
    assert stems(matches) == ["M6x30", "M8x40", "M12x60", "M6x40", "M6x8", "M6x90"]
    assert [m.copy for m in matches[:3]] == ["identical", "scaled", "scaled"]
    assert [m.difference for m in matches[3:]] == ["10 longer", "22 shorter", "60 longer"]
    assert all(match.is_close for match in matches)
    assert [match.score for match in matches] == sorted((m.score for m in matches), reverse=True)


def test_other_sizes_come_by_their_real_difference(stock):
    found = stock.search(placed(block(39, 19.5, 4.875), 9), k=4)
    assert stems(found) == ["block 40", "block 80", "block 42", "block 45"]
    assert [match.evidence for match in found] == ["copy", "copy", "looks", "looks"]


def test_a_query_in_another_unit_still_finds_its_very_shape(stock):
    assert stems(stock.search(placed(screw(6, 40), 9, scale=0.001), k=1)) == ["M6x40"]


def test_length_changes_agree_with_trying_every_side():
    boxes = np.sort(np.random.default_rng(0).integers(1, 5, (60, 3)))[:, ::-1].astype(float)
    for own in boxes[:10]:
        for box, change in zip(boxes, length_changes(own, boxes), strict=True):
            gaps = [
                abs(own[i] - box[j])
                for i in range(3)
                for j in range(3)
                if np.array_equal(np.delete(own, i), np.delete(box, j))
            ]
            assert change == min(gaps, default=np.inf)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"dimensions": (5, 40, 20)}, ["block 40"]),
        ({"dimensions": "about 40 x 20 x 5 mm", "within": "10%"}, ["block 40", "block 42"]),
        ({"dimensions": "44\N{MULTIPLICATION SIGN}22*5,5", "within": 2}, ["block 42", "block 45"]),
        ({"dimensions": "42x21x5.4", "within": 0}, ["block 42"]),
        ({"dimensions": "40x20x10"}, []),
    ],
)
def test_the_filter_takes_three_dimensions_in_any_pose(stock, filters, expected):
    assert stems(stock.entries(**filters)) == expected
    assert sorted(stems(stock.search(stock.path.with_name("rod.stl"), **filters))) == expected
    assert sorted(stems(stock.find("block", **filters))) == expected


@pytest.mark.parametrize(
    "filters",
    [
        {"dimensions": "40x20"},
        {"dimensions": (1, 2, float("nan"))},
        {"dimensions": 40},
        {"dimensions": "1x2x3", "within": "-1"},
        {"within": 1},
    ],
)
def test_a_bad_filter_is_named(stock, filters):
    with pytest.raises(LibraryError, match=r"dimensions|within"):
        stock.entries(**filters)


def test_the_size_that_is_shown_is_the_one_that_filters(stock):
    query = stock.path.with_name("rod.stl")
    status, out, _ = run(
        "search", query, "--size", "42x21x5.4", "--within", "0", "--library", stock.path
    )
    assert status == 0 and "42 x 21 x 5.4" in out and out.count("block") == 1
