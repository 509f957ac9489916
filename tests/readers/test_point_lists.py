"""Lists of points: which columns are the coordinates, and which text is no list at all."""

import numpy as np
import pytest

from shapeseek.readers import list_members

from .writers import box, obj, zipped

RNG = np.random.default_rng(0)
POINTS = (RNG.random((400, 3)) * [90, 40, 30]).round(3)
NOISE = (RNG.random(400) * 50).round(3)


def listed(row, header="", points=POINTS):
    """`row` is a format string of x, y, z, the row's number n, and a measurement w."""
    rows = [row.format(x=x, y=y, z=z, n=n, w=NOISE[n]) for n, (x, y, z) in enumerate(points)]
    return "".join(f"{line}\n" for line in [header, *rows] if line)


@pytest.mark.parametrize("suffix", ["xyz", "csv"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Point,Northing,Easting,Elevation,Code", "{n},{y},{x},{z},kerb line"),
        ("time,vel_x,vel_y,vel_z,pos_x,pos_y,pos_z", "{w},{w},1,2,{x},{y},{z}"),
        ("nx ny nz px py pz", "0 0 1 {x} {y} {z}"),
        ("normalX;normalY;normalZ;TipX;TipY;TipZ", "0;0;1;{x};{y};{z}"),
        ("Height,X Coordinate (mm),Y Coordinate (mm),Z Coordinate (mm)", "{w},{x},{y},{z}"),
        ('"Scalars","Points:0","Points:1","Points:2"', "{w},{x},{y},{z}"),
        ("Nr;Rechtswert;Hochwert;Höhe", "{n};{x};{y};{z}"),
        ("name,date,x,y,z", '"Hole {n}, left",01/02/2026 10:00,{x},{y},{z}'),
        ("label\tx\tnote\ty\tz", "top corner\t{x}\t#{n}\t{y}\t{z}"),
        ("# t x y z", "{w},{x},{y},{z}"),
        ("Survey 12 of 3 May 2026,,,\n,,,", "10{n:03},{x},{y},{z}"),
        (",0,1,2", "{n},{x},{y},{z}"),
        ("", "P{n} {x} {y} {z}"),
        ("", '"north {n}" {x} {y} {z}'),
        ("", "1{n:03}5 {x} {y} {z} 7"),
        ("", "{n} 1700000{n:03}250 {x} {y} {z}"),
        ("", "{x} {y} {z} {w}"),
    ],
)
def test_the_coordinates_are_found(read, suffix, header, row):
    name, text = f"scan.{suffix}", listed(row, header)
    assert np.array_equal(read(name, text).points, POINTS)
    assert np.array_equal(read(name, text.rstrip().encode("utf-16")).points, POINTS)


def test_point_numbers_in_any_order_are_not_x(read):
    numbers = np.random.default_rng(1).permutation(9000)
    text = "".join(f"{n},{x},{y},{z}\n" for n, (x, y, z) in zip(numbers, POINTS, strict=False))
    assert np.array_equal(read("survey.xyz", text).points, POINTS)


@pytest.mark.parametrize("rest", ["", " {n}", " 0.6 0.8 0.{n}", " 255 {n} 0"])
def test_points_sorted_by_x_keep_their_x(read, rest):
    points = POINTS[POINTS[:, 0].argsort()]
    assert np.array_equal(read("a.xyz", listed("{x} {y} {z}" + rest, "", points)).points, points)


def test_a_scan_line_that_rises_at_first_is_no_clock(read):
    points = np.r_[POINTS[POINTS[:350, 0].argsort()], POINTS[350:]]
    assert np.array_equal(read("a.xyz", listed("{x} {y} {z} {w}", "", points)).points, points)


def test_a_row_of_totals_is_no_point(read):
    text = listed("P{n},{x},{y},{z}", "name,x,y,z") + "Total,{},{},{}\n".format(*POINTS.sum(0))
    assert np.array_equal(read("a.csv", text).points, POINTS)


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        ("", "{n}.25 {x} {y} {z}", "ambiguous: column 1"),
        ("", "7 {x} {y} {z}", "ambiguous: column 1"),
        ("a_x,a_y,a_z,b_x,b_y,b_z", "{x},{y},{z},{x},{y},{z}", "several sets"),
        ("lat,lon,height", "{x},{y},{z}", "latitudes"),
        ("", "{n},{x},{y}", "only two coordinates"),
        ("price,weight,length", "{x},{y},{z}", "names no X, Y and Z"),
        ("x,y,z\nn/a,1.5,2.5", "{x},{y},{z}", "line 2 has something else"),
    ],
)
def test_doubtful_columns_are_not_guessed(refusal, header, row, cause):
    assert cause in refusal("a.csv", listed(row, header))


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("a.xyz", "{x:.3f} {y:.3f} {z:.3f}"),
        ("a.xyz", "{x:e},{y:e},{z:e}"),
        ("a.xyz", "{x} {y} {z} 128 128 128"),
        ("a.obj", "v {x:.4f} {y:.4f} {z:.4f}"),
        ("a.obj", "v {x:.4f} {y:.4f} {z:.4f}\nvn 0.0000 0.0000 1.0000"),
    ],
)
def test_a_cut_in_a_number_is_noticed_but_a_missing_newline_is_fine(read, refusal, name, row):
    text = listed(row).rstrip()
    assert len(read(name, text).points) == len(POINTS)
    for cut in (4, 5) if "128" in row else range(1, 6):
        assert "cut short" in refusal(name, text[:-cut])


TEXTS = {
    "scan.txt": listed("{x} {y} {z} 90 90 90"),
    "survey.csv": listed("P{n},{x},{y},{z}", "Name,Easting,Northing,Elevation"),
    "cloud.asc": listed("{x} {y} {z}", "//X Y Z"),
    "readme.txt": "Print at 0.2 mm, 15 % infill, 3 walls, 60 degrees.\n1 2 3\n" * 30,
    "bill.csv": listed("bolt {n},{x},{y},{z}", "part,price,weight,length"),
    "sensor.csv": listed("{n},{x},{y},{z}", "time,accel_x,accel_y,accel_z"),
    "log.txt": listed("INFO {x} {y} {z}"),
    "counts.txt": listed("{n} 3 {n}"),
    "terrain.asc": "ncols 30\nnrows 30\n" + ("1.5 " * 30 + "\n") * 30,
    "key.asc": "-----BEGIN PGP PUBLIC KEY BLOCK-----\n",
    "mesh.txt": obj(*box()).decode(),
    "empty.txt": "",
}


def test_only_text_that_lists_points_is_a_model(save):
    clouds = ["cloud.asc", "scan.txt", "survey.csv"]
    assert sorted(name for name, text in TEXTS.items() if list_members(save(name, text))) == clouds
    assert list(list_members(save("all.zip", zipped(TEXTS)))) == clouds
