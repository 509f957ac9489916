"""7z archives, names that repeat, and the formats that are another in a wrapper."""

import gzip
import io
import zipfile

import pytest

from shapeseek import read_shape
from shapeseek.readers import list_members
from shapeseek.readers.archives import seven_zip_files

from .writers import box, dae, obj, sample, seven_zipped, zipped


def cube(side):
    return obj(*box((side, side, side)))


def zip_with_repeats(files):
    stream = io.BytesIO()
    with pytest.warns(UserWarning, match="Duplicate"), zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zip_with_repeats), ("a.7z", seven_zipped)])
def test_members_of_one_name_are_all_kept(save, name, pack):
    files = [("a.obj", cube(1)), ("a (2).obj", cube(2)), ("a.obj", cube(3)), ("a.obj", cube(4))]
    archive = save(name, pack(files))
    sides = {member: read_shape(archive / member).extents[0] for member in list_members(archive)}
    assert sides == {"a.obj": 4, "a (2).obj": 2, "a (3).obj": 1, "a (4).obj": 3}


@pytest.mark.parametrize("batch", [10, 700, 10**6])
def test_7z_members_in_any_order(save, monkeypatch, batch):
    monkeypatch.setattr(seven_zip_files, "_BATCH_BYTES", batch)
    files = {f"Maße/{n}.obj": cube(n) for n in range(1, 9)}
    others = {"empty.txt": b"", "more.zip": zipped({"in.7z": seven_zipped([("9.obj", cube(9))])})}
    archive = save("kit.7z", seven_zipped((others | files).items()))
    members = list_members(archive)
    assert members == {n: len(c) for n, c in (files | {"more.zip/in.7z/9.obj": cube(9)}).items()}
    for member in reversed(members):
        assert read_shape(archive / member).extents[0] == int(member[-5])


def test_7z_refusals(refusal):
    files = [("a.stl", sample("binary.stl"))]
    packed = seven_zipped(files)
    assert "cut short" in refusal("a.7z", packed[:-20])
    assert "damaged" in refusal("b.7z", packed[:50] + bytes(9) + packed[59:])
    assert "password" in refusal("c.7z", seven_zipped(files, password="x"))
    assert "password" in refusal("d.7z", seven_zipped(files, password="x", header_encryption=True))
    assert "per packed byte" in refusal("e.7z", seven_zipped([("a.stl", bytes(51_000_000))]))


def test_names_from_the_windows_archiver(save):
    content = zipped({"Tr?ger.obj": cube(1)}).replace(b"Tr?ger", "Träger".encode("cp437"))
    assert list(list_members(save("kit.zip", content))) == ["Träger.obj"]


def test_compressed_step(forms, read, refusal):
    text = (forms / "mesh/step_solid_mm.step").read_bytes()
    for name in ("a.step.gz", "a.STP.GZ", "a.stpZ", "a.stp"):
        assert read(name, gzip.compress(text)).extents == pytest.approx([60, 40, 30])
    assert "cut short" in refusal("a.stpZ", gzip.compress(text)[:-40])
    assert "per packed byte" in refusal("a.stpZ", gzip.compress(bytes(70_000_000)))
    assert "not of one STEP file" in refusal("a.stpZ", zipped({"a.stp": text, "b.stp": text}))


def test_a_zae_is_the_model_that_its_manifest_names(read):
    files = {"a.dae": dae(*box()), "b c.dae": dae(*box((2, 4, 6)))}
    manifest = {"manifest.xml": "<dae_root>./b%20c.dae#w</dae_root>"}
    assert read("a.zae", zipped(files | manifest)).area == 88


def test_a_kmz_places_each_of_its_models(read, refusal):
    link = "<Link><href>models/a.dae</href></Link>"
    second = (
        "<Location><altitude>10</altitude></Location>"
        "<Orientation><heading>90</heading></Orientation><Scale><x>2</x></Scale>"
    )
    kml = f"<kml><Model>{link}</Model><Model>{link}{second}</Model></kml>"
    site = read("a.kmz", zipped({"doc.kml": kml, "models/a.dae": dae(*box())}))
    assert site.vertices.min(0) == pytest.approx([0, -2, 0])  # east has turned to south
    assert site.vertices.max(0) == pytest.approx([2, 2, 13])
    assert "no COLLADA model" in refusal("map.kmz", zipped({"doc.kml": "<kml/>"}))


def test_a_split_zip_is_named_as_one(refusal, forms):
    assert "a split ZIP" in refusal("span.zip", (forms / "../faults/span.zip").read_bytes())
