"""What is called near, and the words for how it differs."""

import pytest
from workshop import block, bracket, decimated, mesh_of, pebble, placed, plate, rod, screw

from shapeseek.matching.comparison import compare, judge
from shapeseek.matching.results import Question
from shapeseek.matching.surface import Surface


def near(first, second):
    verdict = judge(Surface(mesh_of(first)), Surface(placed(second)), Question.NEAR)
    return verdict and verdict.difference("mm")


def test_a_revision_is_put_in_words():
    revisions = {
        "4 mm longer": (screw(8, 40), screw(8, 44, 24)),
        "0.5 mm thinner": (block(60, 40, 10), block(60, 40, 9.5)),
        "bore 0.2 mm wider": (plate(), plate(bore=5.2, sides=20)),
        "outside diameter 0.3 mm narrower": (rod(30, 50, sides=24), rod(29.7, 50, sides=40)),
        "hole of 4 mm removed": (bracket() - rod(4, 99), bracket()),
        "up to 0.2 mm, on 6% of the surface": (
            block(60, 40, 10),
            block(60, 40, 10) - block(22, 17, 0.4, (5, 3, 5)),
        ),
        "bore 0.2 mm narrower; elsewhere up to 1.5 mm, on under 1% of the surface": (
            plate(),
            plate(bore=4.8) + block(20, 10, 3, (0, -40, 2)),
        ),
    }
    assert [near(*pair) for pair in revisions.values()] == list(revisions)


def test_a_rounded_rectangle_is_no_bore():
    def tube(wall):
        def outline(inset):
            posts = [rod(20 - 2 * inset, 50, (x, y, 0)) for x in (-65, 65) for y in (-40, 40)]
            return (posts[0] + posts[1] + posts[2] + posts[3]).hull()

        return outline(0) - outline(wall).scale((1, 1, 2))

    assert near(tube(5), tube(6)).startswith("up to 1")


def test_a_decimated_sculpture_is_near():
    assert near(pebble(), decimated(pebble())).startswith("up to ")


def test_another_part_is_not_near():
    others = [screw(8, 80), screw(12, 40), rod(12.8, 48), bracket()]
    assert [near(screw(8, 40), other) for other in others] == [None] * 4


def test_each_place_is_listed_and_the_largest_comes_first():
    plain = block(100, 60, 10)
    edited = plain + block(4, 4, 6, (30, -15, 5)) - block(20, 20, 1, (-25, 10, 5))
    result = compare(mesh_of(plain), placed(edited))
    boss, pocket = result.places
    assert (boss.deviation, pocket.deviation) == pytest.approx((3, 0.5), rel=0.01)
    assert boss.position == tuple(result.place)
    assert abs(result.place[:2]) == pytest.approx((30, 15), abs=3)  # the block has several poses
    assert pocket.share == pytest.approx(400 / plain.surface_area(), rel=0.2)
