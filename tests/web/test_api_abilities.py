"""The HTTP API does what the Python API does, and refuses what it does not know."""

import numpy as np
import pytest


@pytest.mark.parametrize("route", ["models?under=/", "library?x=1", "find?words=a&min_score=1"])
def test_an_unknown_parameter_is_refused(site, route):
    answer = site.api.get(route)
    assert answer.status_code == 422 and "no such parameter" in answer.json()["detail"]


def test_a_search_names_what_it_takes_and_refuses_options_in_the_form(site, queries):
    detail = site.upload("search", queries / "query.stl", min_score=0.9).json()["detail"]
    assert detail.startswith("min_score: ") and "folder, format, k" in detail
    files = {"files": ("query.stl", (queries / "query.stl").read_bytes())}
    answer = site.api.post("search", files=files, data={"k": "1"})
    assert answer.status_code == 422 and answer.json()["detail"].startswith("k: no such field")


def test_a_batch_is_checked_under_the_clients_names(site, queries, parts, script_name):
    files = queries / "query.stl", queries / "cut.stl", parts / "kit.zip", parts / "bolt.stl"
    findings = site.upload("check", *files).json()["findings"]
    assert [
        (one["path"].replace("\\", "/"), one["verdict"], one["copy_of"]) for one in findings
    ] == [
        ("query.stl", "copy", None),
        ("cut.stl", "failed", None),
        (f"kit.zip/{script_name}", "copy", None),
        ("bolt.stl", "copy", "query.stl"),
    ]
    assert findings[0]["match"]["id"] == site.id("bolt.stl")
    assert site.upload("check.csv", files[0]).text.splitlines()[1].startswith("query.stl,copy,")
    report = site.upload("check.html", *files)
    assert "attachment" in report.headers["content-disposition"]
    assert "Check of 4 incoming files" in report.text and "<script>" not in report.text


def test_each_upload_is_searched_for(site, queries):
    files = [queries / name for name in ("query.stl", "cut.stl", "front.png")]
    bolt, cut, mug = site.upload("search/each", *files, k=1, prove=False).json()
    assert [one["matches"][0]["name"] for one in (bolt, mug)] == ["bolt.stl", "mug.stl"]
    assert bolt["matches"][0]["relation"] is None
    assert cut["name"] == "cut.stl" and "cut short" in cut["reason"]


def test_words_dimensions_parts_and_uses(site, queries):
    (found,) = site.api.get("find", params={"words": "bolt"}).json()
    assert (found["name"], found["found_by"]) == ("bolt.stl", "name")
    about = {"dimensions": "x".join(map(str, found["dimensions"])), "within": "1%"}
    assert [one["id"] for one in site.api.get("models", params=about).json()["models"]] == [
        found["id"]
    ]
    assert site.api.get("models", params={"dimensions": "4x5"}).status_code == 422

    (use,) = site.upload("used", queries / "query.stl").json()["uses"]
    assert (use["id"], use["relation"]) == (found["id"], "same")
    assert len(site.api.get(f"models/{site.id('gear.stl')}/used").json()["uses"]) == 2
    listed = site.upload("parts", queries / "query.stl").json()
    assert len(listed) == len(site.api.get(f"models/{found['id']}/parts").json()) > 0


def test_vectors_are_those_of_the_library(site, parts):
    page, (entries, vectors) = (
        site.api.get("vectors?offset=1&limit=3").json(),
        site.library.vectors(),
    )
    assert [model["id"] for model in page["models"]] == [entry.id for entry in entries[1:4]]
    np.testing.assert_allclose(page["vectors"], vectors[1:4])
    embedded = site.upload("embed", parts / "bolt.stl").json()
    np.testing.assert_allclose(embedded, vectors[0], atol=1e-6)


def test_near_duplicates_and_their_report(site):
    assert site.api.get("duplicates.html?near=true").status_code == 409
    assert site.finished("duplicates", near=True)["result"]["total"] == 1
    assert "turned.stl" in site.api.get("duplicates.html?near=true").text
