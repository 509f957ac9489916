import re

from PIL import Image

from shapeseek.cli.main import main


def test_the_demo_finds_its_parts_and_leaves_the_users_library_alone(tmp_path, monkeypatch, capsys):
    users = tmp_path / "mine.shapeseek"
    users.write_bytes(b"the user's library")
    monkeypatch.setenv("SHAPESEEK_LIBRARY", str(users))

    assert main(["demo", "--out", str(tmp_path / "demo")]) == 0

    printed = capsys.readouterr().out
    assert "41 added in" in printed
    turned, scan, picture, named = re.findall(r"^1 .* (\S+)$", printed, re.MULTILINE)
    assert turned.endswith("gear-20-teeth.stl")
    assert "verified copy, turned" in printed
    assert "nut-M10x12.stl: bore 0.2 wider\n" in printed
    assert "3 files: 1 copy, 1 near, 1 new, 0 failed." in printed
    assert "bore 0.2 wider" in (tmp_path / "demo/report.html").read_text("utf-8")
    assert re.search(r"^ +4 +plates.plate.stl$", printed, re.MULTILINE)
    assert scan.endswith("chair-dining.stl")
    assert picture.startswith("mugs")
    assert named.endswith("nut-M8x4.stl")
    with Image.open(tmp_path / "demo/results.png") as sheet:
        assert sheet.height > 600
    assert users.read_bytes() == b"the user's library"


def test_the_demo_refuses_a_folder_with_other_files(tmp_path, capsys):
    (tmp_path / "parts").mkdir()
    assert main(["demo", "--out", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert list(tmp_path.rglob("*")) == [tmp_path / "parts"]
