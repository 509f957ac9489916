"""What is particular to laser scans: LAS, PTX and E57."""

import io

import laspy
import numpy as np
import pytest

from shapeseek import ShapeError

from .writers import las, lines, zipped

POINTS = np.array([[1.0, 0, 0], [0, 2, 0], [0, 0, 3], [4, 4, 4]])


@pytest.mark.parametrize("point_format", [0, 6])
def test_withheld_points_are_left_out(read, point_format):
    scan = laspy.convert(laspy.read(io.BytesIO(las(POINTS))), point_format_id=point_format)
    scan.withheld = np.array([0, 0, 0, 1])
    scan.write(stream := io.BytesIO())
    assert read("a.las", stream.getvalue()).points == pytest.approx(POINTS[:3])


def ptx(matrix, points):
    header = f"{len(points)}\n1\n0 0 0\n{lines(np.eye(3))}{lines(matrix)}"
    return header + lines(np.c_[points, np.full(len(points), 0.5)])


def test_each_scan_of_a_ptx_is_placed_and_its_misses_dropped(read, refusal):
    quarter_turn = [[0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 1, 0], [10, 0, 0, 1]]
    text = ptx(np.eye(4), POINTS) + ptx(quarter_turn, [[0, 0, 0], *POINTS[:2]])
    assert read("a.ptx", text).points.tolist() == [*POINTS.tolist(), [10, 1, 0], [8, 0, 0]]
    assert "2 of its 3 points" in refusal("a.ptx", text.rsplit("\n", 2)[0] + "\n")
    assert "header" in refusal("a.ptx", lines(POINTS))


def test_e57_in_an_archive_cut_or_garbled(forms, read, refusal, capfd):
    data = (forms / "points/e57.e57").read_bytes()
    assert len(read("a.zip", zipped({"Maße.e57": data})).points) == 400
    assert "cut short" in refusal("a.e57", data[:5000])
    for at in (30, 300, 2000, 6000):
        with pytest.raises(ShapeError, match="damaged"):
            read("a.e57", data[:at] + b"\xff" * 8 + data[at + 8 :])
    assert capfd.readouterr() == ("", "")
