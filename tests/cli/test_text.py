import csv
import io

import pytest

from shapeseek.text import bytes_text, counted, csv_bytes, printable, size_text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zahnrad größe 齿轮 [bold].stl", "Zahnrad größe 齿轮 [bold].stl"),
        ("a\x1b[2Jb\nc\x9b", r"a\x1b[2Jb\nc\x9b"),
        ("caf\udce9.stl", r"caf\xe9.stl"),
        ("part\u202elts.exe", r"part\u202elts.exe"),
    ],
)
def test_printable(name, shown):
    assert printable(name) == shown


def test_no_csv_cell_is_a_formula_and_numbers_stay_numbers():
    row = ["=1+1", " @SUM(A1)", "+1", "-x", "\t=1", 'a,"b"\n\udcff', -1.5, None, "größe"]
    text = csv_bytes(["name"], [row]).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["name"],
        ["'=1+1", "' @SUM(A1)", "'+1", "'-x", r"\t=1", r'a,"b"\n\xff', "-1.5", "", "größe"],
    ]


def test_amounts():
    assert size_text([12000.4, 39.99999, 0.123456], "mm") == "12000 x 40 x 0.1235 mm"
    assert size_text([1, 2, 3], None) == "1 x 2 x 3"
    assert [counted(1, "file"), counted(2300, "copy", "copies")] == ["1 file", "2,300 copies"]
    assert [bytes_text(12), bytes_text(999_999)] == ["12 bytes", "1 MB"]
