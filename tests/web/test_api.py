import base64
import csv
import io
import json
import os
import shutil
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from shapeseek import read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry import Mesh
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved
from shapeseek.web.folders import Folders
from shapeseek.web.jobs import Job


def names(models):
    return [model["name"] for model in models]


def array(text, dtype):
    return np.frombuffer(base64.b64decode(text), dtype).reshape(-1, 3)


def test_models_come_by_the_page(site):
    pages = [site.api.get("models", params={"offset": n, "limit": 4}).json() for n in (0, 4, 8)]
    assert [page["total"] for page in pages] == [9, 9, 9]
    paths = [model["path"] for page in pages for model in page["models"]]
    assert paths == [str(entry.path) for entry in site.library.entries()]


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({"name": "BRACK"}, ["bracket.stl"]),
        ({"name": "%"}, []),
        ({"format": "xyz"}, ["scan.xyz"]),
        ({"max_size": 2}, ["inches.stl"]),
        ({"min_size": 85}, ["mug.stl"]),
    ],
)
def test_filters(site, params, expected):
    page = site.api.get("models", params=params).json()
    assert (names(page["models"]), page["total"]) == (expected, len(expected))


def test_folders_go_by_ids_that_outlive_the_server(site, parts):
    (root,) = site.api.get("library").json()["folders"]
    gears, kit = site.api.get(f"folders/{root['id']}").json()
    (old,) = site.api.get(f"folders/{gears['id']}").json()
    assert [(f["name"], f["models"]) for f in (gears, kit, old)] == [
        ("gears", 4),
        ("kit.zip", 1),
        ("old", 2),
    ]
    page = site.api.get("models", params={"folder": old["id"]}).json()
    assert names(page["models"]) == ["inches.stl", "turned.stl"]
    assert Folders(site.library).path(old["id"]) == parts / "gears" / "old"
    assert site.api.get("models", params={"folder": str(parts)}).status_code == 404


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("models/999", 404),
        ("models/999/file", 404),
        (f"models/{10**30}/similar", 422),
        ("models/mug.stl/file", 422),
        ("models?limit=0", 422),
        ("models?min_size=nan", 422),
        ("folders/" + "a." * 900, 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_one_line(site, route, status):
    response = site.api.get(route)
    assert response.status_code == status
    assert isinstance(response.json()["detail"], str)


def test_an_upload_ranks_as_the_library_does_and_is_removed(site, queries, temporary_folder):
    answer = site.upload("search", queries / "query.stl", k=4).json()
    expected = site.library.search(queries / "query.stl", k=4)
    assert [match["path"] for match in answer["matches"]] == [str(m.path) for m in expected]
    assert [m["score"] for m in answer["matches"]] == pytest.approx([m.score for m in expected])
    assert (answer["matches"][0]["name"], answer["matches"][0]["relation"]) == ("bolt.stl", "same")
    assert not list(temporary_folder.iterdir())


def test_searches_at_once_do_not_mix(site, parts):
    files = [parts / name for name in ("bolt.stl", "mug.stl", "bracket.stl", "scan.xyz")] * 4
    with ThreadPoolExecutor(16) as pool:
        answers = pool.map(lambda path: site.upload("search", path).json(), files)
    assert [answer["matches"][0]["path"] for answer in answers] == list(map(str, files))


@pytest.mark.parametrize(
    ("uploads", "message"),
    [
        ({"page.stl": b"<html>"}, "page.stl: a web page"),
        ({"empty.step": b""}, "empty.step: the file is empty"),
        ({"../../escaped.stl": b"<html>"}, "escaped.stl: a web page"),
        ({"photo.jpg": b"not a picture"}, "photo.jpg: "),
        ({"scene.blend": b"BLENDER"}, "scene.blend: Blender files are not read"),
        ({"a.stl": b"1", "b.stl": b"2"}, "Search for one model at a time"),
    ],
)
def test_a_bad_upload_is_refused_by_its_own_name(site, temporary_folder, uploads, message):
    response = site.api.post("search", files=[("files", item) for item in uploads.items()])
    assert response.status_code == 422
    assert response.json()["detail"].startswith(message)
    assert not list(temporary_folder.iterdir())


def test_a_gltf_is_uploaded_with_its_buffer_and_textures(site, parts):
    corners = read_shape(parts / "bracket.stl").triangles.astype("<f4")
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.size // 3}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": corners.nbytes}],
        "buffers": [{"uri": "my%20data.bin", "byteLength": corners.nbytes}],
    }
    files = {"wood.png": b"", "my data.bin": corners.tobytes(), "a.gltf": json.dumps(document)}
    answer = site.api.post("search", files=[("files", item) for item in files.items()]).json()
    assert answer["matches"][0]["name"] == "bracket.stl"


def test_a_model_in_an_archive_is_downloaded_alone(site, parts, script_name):
    response = site.api.get(f"models/{site.id(script_name)}/file")
    with zipfile.ZipFile(parts / "kit.zip") as archive:
        assert response.content == archive.read(script_name)
    assert response.headers["content-type"] == "application/octet-stream"
    assert "<" not in response.headers["content-disposition"]


def test_a_file_that_was_swapped_after_indexing_is_not_served(own_site, drive, parts):
    model = own_site.id("mug.stl")
    assert own_site.api.get(f"models/{model}/file").content == (drive / "mug.stl").read_bytes()
    shutil.copy(parts / "bracket.stl", drive / "mug.stl")
    for route in ("file", "geometry"):
        response = own_site.api.get(f"models/{model}/{route}")
        assert response.status_code == 409
        assert "changed since it was indexed" in response.json()["detail"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_text(own_site, drive):
    (drive / "mug.stl").rename(drive / os.fsdecode(b'caf\xe9\r\n"x.stl'))
    assert own_site.finished("index")["report"]["moved"] == 1
    (model,) = own_site.api.get("models", params={"name": "caf"}).json()["models"]
    assert model["name"] == r'caf\xe9\r\n"x.stl'
    assert own_site.api.get(f"models/{model['id']}/file").status_code == 200


def test_the_geometry_is_the_file_inside_the_unit_sphere(site, parts):
    geometry = site.api.get(f"models/{site.id('mug.stl')}/geometry").json()
    shown = Mesh(array(geometry["positions"], "<f4"), array(geometry["faces"], "<u4"))
    stored = read_shape(parts / "mug.stl")
    scale = stored.extents.max() / shown.extents.max()
    assert np.linalg.norm(shown.vertices, axis=1).max() == pytest.approx(1)
    assert np.ptp(shown.triangles * scale - stored.triangles, axis=(0, 1)).max() < 1e-4

    cloud = site.upload("geometry", parts / "scan.xyz").json()
    assert (cloud["faces"], len(array(cloud["positions"], "<f4"))) == (None, 2000)


def test_the_difference_is_coloured_where_the_shapes_differ(site, parts, tmp_path):
    bracket = read_shape(parts / "bracket.stl")
    tip = bracket.vertices[bracket.vertices[:, 2].argmax()]
    write_stl(tmp_path / "stud.stl", joined(bracket, moved(box(3, 3, 6), tip)))
    found = site.upload(f"models/{site.id('bracket.stl')}/difference", tmp_path / "stud.stl").json()
    assert found["relation"] is None
    assert found["deviation"] > 1 > found["tolerance"]
    heights = array(found["first"]["positions"], "<f4")[:, 2]
    colours = array(found["first"]["colours"], "u1").astype(int)
    redness = colours[:, 0] - colours[:, 2]
    assert redness[heights.argmax()] > 100 > redness[heights.argmin()]


@pytest.mark.parametrize("variants", [False, True])
def test_duplicates_and_their_csv(site, parts, variants):
    (group,) = site.finished("duplicates", variants=variants)["result"]["groups"]
    expected = {"gear.stl", "=gear copy.stl", "turned.stl"} | (
        {"inches.stl"} if variants else set()
    )
    assert set(names(group["members"])) == expected
    assert all(member["deviation"] <= member["tolerance"] for member in group["members"])
    assert group["freeable_bytes"] == (parts / "gears/gear.stl").stat().st_size
    text = site.api.get("duplicates.csv", params={"variants": variants}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["path"] for row in rows] == [member["path"] for member in group["members"]]


def test_a_job_runs_once_at_a_time_and_can_be_stopped():
    job, runs, told = Job(), [], threading.Event()

    def endless(tell):
        runs.append(1)
        while True:
            tell("Counting", 3, 10)
            told.set()
            threading.Event().wait(0.01)

    job.start(endless)
    job.start(endless)
    told.wait()
    status, _ = job.look()
    assert (status["state"], status["done"], status["total"]) == ("running", 3, 10)
    job.stop(wait=60)
    assert (job.look()[0]["state"], len(runs)) == ("stopped", 1)
