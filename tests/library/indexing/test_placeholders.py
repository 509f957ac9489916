"""Files that OneDrive or iCloud keep online only. Their marks are the only thing made up."""

import os
import shutil

import pytest
from checks import counts, held

from shapeseek.library.indexing import meanings

ALL = ["bolt.stl", "gear.stl", "sub/bracket.stl", "sub/mug.stl"]


@pytest.fixture(params=[("st_file_attributes", 0x400020), ("st_flags", 0x40000060)])
def online(request, monkeypatch):
    """The names of the files that have the mark, as Windows or macOS sets it."""
    names, stat = set(), os.stat

    class Marked:
        def __init__(self, status):
            vars(self).update({n: getattr(status, n) for n in dir(status) if n.startswith("st_")})
            setattr(self, *request.param)

    def marking(path, **options):
        status = stat(path, **options)
        return Marked(status) if str(path).rpartition(os.sep)[2] in names else status

    monkeypatch.setattr(os, "stat", marking)
    return names


def test_they_are_left_and_counted_until_they_are_asked_for(library, cad, online):
    online |= {"gear.stl", "mug.stl"}
    report = library.add(cad)
    assert (counts(report), report.online_only) == ({"added": 2}, 2)
    report = library.refresh(fetch=True)
    assert (counts(report), report.online_only) == ({"added": 2, "unchanged": 2}, 0)


def test_an_indexed_one_stays_and_is_not_fetched_for_words(library, cad, online, monkeypatch):
    library.add(cad)
    online |= {"bolt.stl", "gear.stl", "bracket.stl", "mug.stl"}
    (cad / "gear.stl").write_bytes(b"would fail if it were read")
    monkeypatch.setattr(meanings, "meanings_of", lambda *_: pytest.fail("a file was read"))
    assert counts(library.add(cad, words=True)) == {"unchanged": 4}
    assert held(library, cad) == ALL


def test_an_older_icloud_leaves_a_stub_under_another_name(library, cad):
    library.add(cad)
    shutil.move(cad / "gear.stl", cad / ".gear.stl.icloud")
    (cad / ".notes.docx.icloud").touch()
    report = library.add(cad)
    assert (counts(report), report.online_only) == ({"unchanged": 4}, 1)
    (cad / ".gear.stl.icloud").unlink()
    assert counts(library.add(cad)) == {"unchanged": 3, "removed": 1}
