"""Digests, side files and archives, and that a model cannot reach outside its folder."""

import hashlib
import json
import os
import zipfile

import pytest

from shapeseek import ShapeError, read_shape
from shapeseek.readers import list_members, load

from .writers import box, dae, gltf_parts, obj, sample, zipped

PART = sample("binary.stl")
DOCUMENT, BUFFER = gltf_parts(*box())


def gltf(uri):
    return json.dumps(DOCUMENT | {"buffers": [{"uri": uri}], "images": [{"uri": "/texture.png"}]})


def test_digest_is_that_of_the_content_wherever_it_lies(save):
    archive = save("kit.zip", zipped({"a/b.stl": PART}))
    digests = {load(save("one.stl", PART)).digest, load(archive, "a/b.stl").digest}
    assert digests == {hashlib.sha256(PART).hexdigest()}


def test_a_loaded_file_is_not_read_again(save):
    path = save("part.stl", PART)
    loaded = load(path)
    path.unlink()
    assert loaded.parse().area == 22


def test_gltf_depends_on_its_buffer_file_even_while_that_is_missing(save):
    model = save("a.gltf", gltf("data\\a%20b.bin"))
    without = load(model)
    with pytest.raises(ShapeError, match="missing"):
        without.parse()
    buffer = save("data/a b.bin", BUFFER)
    first = load(model)
    buffer.write_bytes(gltf_parts(*box((2, 4, 6)))[1])
    second = load(model)
    assert without.sidecars == first.sidecars == [buffer]
    assert len({without.digest, first.digest, second.digest}) == 3
    assert (first.parse().area, second.parse().area) == (22, 88)


@pytest.mark.parametrize(
    "uri", ["../secret.bin", "a/../../secret.bin", "%2e%2e/secret.bin", "..\\secret.bin", "C:x.bin"]
)
def test_gltf_cannot_read_outside_its_folder(save, refusal, uri):
    secret = save("secret.bin", BUFFER)
    assert "outside its own folder" in refusal("model/a.gltf", gltf(uri))
    assert "outside its own folder" in refusal("model/a.gltf", gltf(str(secret)))
    assert "URL" in refusal("model/a.gltf", gltf(secret.as_uri()))


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_gltf_follows_links_only_within_its_folder(save, read, refusal, tmp_path):
    save("outside/secret.bin", BUFFER)
    inside = save("model/data/real.bin", BUFFER)
    (tmp_path / "model/inside.bin").symlink_to(inside)
    (tmp_path / "model/out").symlink_to(tmp_path / "outside", target_is_directory=True)
    assert read("model/a.gltf", gltf("inside.bin")).area == 22
    assert "leads outside" in refusal("model/a.gltf", gltf("out/secret.bin"))


def test_xml_cannot_pull_in_other_files(save, refusal):
    other = save("other.dae", dae(*box()))
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><COLLADA>&e;</COLLADA>'
    assert "entities" in refusal("a.dae", entity)
    nodes = '<node><instance_geometry url="other.dae#g"/></node>'
    assert "another file" in refusal("a.dae", dae(*box(), nodes))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(read, refusal, tmp_path):
    os.mkfifo(tmp_path / "pipe.stl")
    with pytest.raises(ShapeError, match="not a plain file"):
        read_shape(tmp_path / "pipe.stl")
    assert "not a plain file" in refusal("a.gltf", gltf("pipe.stl"))
    assert read("a.obj", b"mtllib pipe.stl\ncall pipe.stl\n" + obj(*box())).area == 22


@pytest.mark.parametrize("name", ["gone.stl", "gone.zip", "gone.zip/part.stl"])
def test_a_read_error_may_pass(tmp_path, name):
    with pytest.raises(ShapeError, match="cannot be read") as caught:
        read_shape(tmp_path / name)
    assert caught.value.transient


def test_models_in_an_archive_and_in_archives_inside_it(save):
    files = {
        "parts\\Träger.STL": PART,
        "../../escape.stl": PART,
        "scene/a.gltf": gltf("a.bin"),
        "scene/a.bin": BUFFER,
        "more.zip": zipped({"deep/b.obj": obj(*box())}),
        "__MACOSX/parts/._Träger.STL": b"\0\5\26\7",
        "readme.txt": "Print at 0.2 mm",
    }
    archive = save("Kit.ZIP", zipped(files))
    members = list_members(archive)
    assert list(members) == [
        "escape.stl",
        "more.zip/deep/b.obj",
        "parts/Träger.STL",
        "scene/a.gltf",
    ]
    for member in members:
        assert read_shape(archive / member).area == load(archive, member).parse().area == 22
    with pytest.raises(ShapeError, match="holds 4 models"):
        read_shape(archive)
    with pytest.raises(ShapeError, match=r"holds no 'other\.stl'"):
        read_shape(archive / "other.stl")


def test_an_archive_of_one_model_stands_for_it_and_is_read_afresh_when_it_changes(read):
    assert read("kit.zip", zipped({"a.stl": PART, "a.jpg": ""})).area == 22
    assert read("kit.zip", zipped({"b.obj": obj(*box((2, 4, 6)))})).area == 88


def test_names_from_the_macos_archiver(save):
    content = zipped({"Tr??ger.stl": PART}).replace(b"Tr??ger", "Träger".encode())
    assert list_members(save("kit.zip", content)) == {"Träger.stl": len(PART)}


def test_a_name_may_start_with_a_tilde(save, monkeypatch):
    monkeypatch.chdir(save("~old.stl", PART).parent)
    assert read_shape("~old.stl").area == 22


def test_a_folder_named_like_an_archive_is_a_folder(read):
    assert read("unpacked.zip/part.stl", PART).area == 22


def test_a_gltf_in_an_archive_cannot_reach_the_disk(save, refusal):
    save("a.bin", BUFFER)
    assert "missing" in refusal("kit.zip", zipped({"a.gltf": gltf("a.bin")}))
    assert "outside" in refusal("kit.zip", zipped({"a.gltf": gltf("../a.bin")}))


def test_a_broken_inner_archive_costs_only_itself(save):
    archive = save("kit.zip", zipped({"a.stl": PART, "bad.zip": zipped({"b.stl": PART})[:-30]}))
    assert list(list_members(archive)) == ["a.stl", "bad.zip"]
    with pytest.raises(ShapeError, match="cut short"):
        load(archive, "bad.zip")


def test_archive_refusals(refusal):
    stored = zipped({"a.stl": PART}, zipfile.ZIP_STORED)
    entry = stored.index(b"PK\1\2")

    def with_byte(at, value):
        return stored[:at] + bytes([value]) + stored[at + 1 :]

    assert "cut short" in refusal("a.zip", stored[:-30])
    assert "CRC" in refusal("b.zip", with_byte(200, 99))
    assert "password" in refusal("c.zip", with_byte(entry + 8, 1))
    assert "deflate64" in refusal("d.zip", with_byte(entry + 10, 9))
    assert "no 3D model" in refusal("e.zip", zipped({"notes.txt": ""}))
