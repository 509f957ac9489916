"""Words, parts, scans, checks and following a folder, in the browser."""

import base64
import io
import json
import re
import shutil
import zipfile

import numpy as np
import pytest
from browsing import choose, drawn, visit, warm
from checks import wait_for
from PIL import Image
from playwright.sync_api import expect
from workshop import block, bracket, mesh_of, placed, save, screw

from shapeseek import Library, read_shape
from shapeseek.demo.scans import depth_view

LONG_NAMES = [f"Rectangular hollow section {n}x50x4 EN10219 S235JRH.stl" for n in (100, 120)]


def bumped():
    """On the side that the viewer's first camera does not see."""
    return bracket() + block(8, 8, 3, (-10, 8, -3))


@pytest.fixture(scope="module")
def shop(tmp_path_factory, serve):
    folder = tmp_path_factory.mktemp("shop").resolve()
    save(folder / "screw.stl", screw(6, 20))
    save(folder / "tray.stl", block(60, 40, 4) + screw(6, 20).translate((0, 0, 40)))
    save(folder / "bracket.stl", bracket())
    save(folder / "bumped.stl", bumped())
    save(folder / "left.stl", placed(bracket(), mirrored=True))
    for name, length in zip(LONG_NAMES, (100, 120), strict=True):
        save(folder / name, block(length, 50, 50) - block(200, 42, 42))

    corners = mesh_of(screw(6, 20)).triangles.astype("<f4")
    (folder / "data.bin").write_bytes(corners.tobytes())
    accessor = {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.size // 3}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [0.001] * 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [accessor],
        "bufferViews": [{"buffer": 0, "byteLength": corners.nbytes}],
        "buffers": [{"uri": "data.bin", "byteLength": corners.nbytes}],
    }
    (folder / "screw.gltf").write_text(json.dumps(document))
    with Library(folder / "library") as library:
        library.add(folder)
        with serve(library) as site:
            yield site


def test_a_folder_is_indexed_and_followed_while_the_page_is_open(page, serve, drive, parts):
    (drive / "housing.sldprt").write_text("native")
    with Library(drive / "library") as library, serve(library, follow=[drive]) as site:
        visit(page, site)
        names = page.locator(".card .name")
        expect(names).to_have_text(["bolt.stl", "mug.stl"])
        page.locator(".face").first.focus()

        shutil.copytree(parts / "gears/old", drive / "new")
        (drive / "mug.stl").unlink()
        expect(names).to_have_text(["bolt.stl", "inches.stl", "turned.stl"])
        expect(page.locator(".face").first).to_be_focused()
        save(drive / "bolt.stl", block(70, 30, 10))
        expect(page.locator(".card").first).to_contain_text("70 \N{MULTIPLICATION SIGN} 30")
        # No other file was looked at. One write may be told twice, and is then found unchanged.
        report = wait_for(lambda: site.api.get("index").json()["report"])
        assert (report["updated"], report["unchanged"]) in [(1, 0), (0, 1)]

        page.get_by_role("link", name="Failed files").click()
        expect(page.locator(".skipped")).to_contain_text("SolidWorks files are not read")


def test_the_box_finds_by_words_and_a_button_turns_on_meaning(page, own_site):
    visit(page, own_site)
    page.get_by_label("Find by words").fill("a coffee cup")
    expect(page.get_by_text("Nothing was found")).to_be_visible()
    page.get_by_role("button", name="Turn on words").click()
    expect(page.locator(".card .name").first).to_have_text("mug.stl")
    expect(page.get_by_role("button", name="Turn on words")).to_have_count(0)


def test_a_photo_is_cropped_to_its_object(page, site, queries, tmp_path):
    photo = Image.new("RGB", (900, 300), "white")
    photo.paste((90, 90, 90), (20, 20, 560, 280))
    with Image.open(queries / "front.png") as mug:
        photo.paste(mug, (600, 0), mug)
    photo.save(tmp_path / "desk.png")
    visit(page, site)
    choose(page, tmp_path / "desk.png")
    whole = page.locator(".query img").get_attribute("src")
    page.get_by_label("Crop to the object").click()
    box = page.locator(".photo").bounding_box()
    page.mouse.move(box["x"] + 0.655 * box["width"], box["y"] + 1)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 9, box["y"] + box["height"] + 9)
    page.mouse.up()
    page.locator("#crop").get_by_role("button", name="Search").click()
    expect(page.locator(".query img")).not_to_have_attribute("src", whole)
    preview = base64.b64decode(page.locator(".query img").get_attribute("src").split(",")[1])
    assert Image.open(io.BytesIO(preview)).size == pytest.approx((160, 155), abs=4)
    expect(page.locator(".match .name").first).to_have_text("mug.stl")


def test_a_models_page_shows_where_it_is_used_and_its_parts(page, shop):
    visit(page, shop, f"/similar/{shop.id('screw.stl')}")
    page.get_by_role("link", name="Used in").click()
    holder = page.locator(".card", has_text="tray.stl")
    expect(page.get_by_text("Each holds a verified copy")).to_be_visible()
    expect(holder).to_contain_text("Holds 1")
    holder.locator(".face").click()
    assert warm(drawn(page, 1)) > 1000

    page.goto(f"{shop.url}#/similar/{shop.id('tray.stl')}?tab=parts")
    expect(page.locator(".card .name")).to_have_text(["Part 1", "Part 2"])
    expect(page.locator(".card").first).to_contain_text("No file of its own")
    expect(page.locator(".card").last.get_by_role("link", name="screw.stl")).to_be_visible()


def test_a_scan_is_shown_laid_on_its_match(page, shop, tmp_path):
    cloud = depth_view(mesh_of(screw(6, 20)), np.random.default_rng(0))
    np.save(tmp_path / "scan.npy", cloud.points / 1000)
    visit(page, shop)
    choose(page, tmp_path / "scan.npy")
    expect(page.locator(".match").first).to_contain_text(re.compile("screw.*% fits"))
    page.locator(".match .face").first.click()
    expect(page.locator(".verdict")).to_contain_text("The scan is in orange")
    laid = drawn(page)[1]
    page.get_by_role("button", name="As stored").click()
    model, scan = drawn(page)[1].min(-1) < 215, laid[..., 0] > laid[..., 2] + 60
    assert scan.sum() > 500 and model[scan].mean() > 0.8


def test_near_copies_are_listed_and_differences_turns_to_the_difference(page, shop):
    visit(page, shop, "/duplicates")
    page.get_by_label("Near copies too").check()
    near = page.locator(".group", has_text="bumped").locator(".member", has_text="Not proved")
    near.filter(has_not_text="left.stl").get_by_label("Compare in 3D").click()
    expect(page.locator("figcaption .badge")).to_have_text(["Reference", "Near copy"])
    assert warm(drawn(page)).max() > 300

    page.get_by_role("button", name="Aligned").click()
    page.reload()
    expect(page.get_by_role("button", name="Aligned")).to_have_attribute("aria-pressed", "true")


def test_a_mirror_image_is_not_labelled_a_copy(page, shop):
    visit(page, shop, "/duplicates?variants=1")
    page.locator(".member", has_text="Mirrored").get_by_label("Compare in 3D").click()
    expect(page.locator("figcaption .badge")).to_have_text(["Reference", "Mirrored"])


@pytest.mark.parametrize("is_zipped", [False, True])
def test_many_models_are_checked_and_their_report_is_saved(page, shop, tmp_path, is_zipped):
    files = [save(tmp_path / "a.stl", placed(bracket())), save(tmp_path / "b.stl", screw(6, 22))]
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as archive:
        for file in files:
            archive.write(file, file.name)
    visit(page, shop)
    choose(page, *([tmp_path / "kit.zip"] if is_zipped else files))
    # The screw's glTF, which has a unit, is as near as its STL.
    expect(page.locator(".finding .line")).to_have_text(["Copy", re.compile("Near2 (mm )?longer")])
    with page.expect_download() as download:
        page.get_by_role("button", name="Download report").click()
    assert "Check of 2 incoming files" in download.value.path().read_text("utf-8")


def test_two_formats_of_a_part_share_a_card_and_a_gltf_comes_with_its_buffer(page, shop, tmp_path):
    visit(page, shop)
    expect(page.locator(".card", has_text="screw").locator(".badge")).to_have_text(["GLTF", "STL"])
    page.locator(".card", has_text="screw").locator(".face").click()
    with page.expect_download() as download:
        page.locator(".query").get_by_label("Download").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert len(read_shape(tmp_path / "screw.zip").faces) == len(mesh_of(screw(6, 20)).faces)

    choose(page, save(tmp_path / "longer.stl", screw(6, 30)))
    expect(page.locator(".match", has_text="screw.")).to_have_text([re.compile("Also as")])


def test_long_names_show_where_they_differ(page, shop):
    visit(page, shop)
    for size in ("100x50x4", "120x50x4"):
        name = page.locator(".card .name", has_text=size)
        assert name.evaluate("name => name.scrollHeight <= name.clientHeight")


def test_each_card_says_what_was_checked_and_what_could_not_be(page, serve, tmp_path):
    shapes = {"bracket": bracket(), "bumped": bumped(), "lost": placed(bracket())}
    for name, shape in (shapes | {"left": placed(bracket(), mirrored=True)}).items():
        save(tmp_path / f"cad/{name}.stl", shape)
    with Library(tmp_path / "library") as library, serve(library) as site:
        library.add(tmp_path / "cad")
        (tmp_path / "cad/lost.stl").unlink()
        answer = site.api.get(f"models/{site.id('bracket.stl')}/similar").json()
        assert [match["evidence"] for match in answer["matches"]] == [
            "copy",
            "copy",
            "near",
            "looks",
        ]
        assert [(one["name"], one["reason"]) for one in answer["unchecked"]] == [
            ("lost.stl", "it is gone")
        ]

        visit(page, site)
        page.locator(".card", has_text="bracket.stl").locator(".face").click()
        near = page.locator(".card.match", has_text="bumped.stl")
        expect(near).to_contain_text("up to 2.5")
        expect(near.locator(".score")).to_have_attribute("title", "Aligned and measured")
        expect(page.locator(".unchecked summary")).to_contain_text("1 file could not be compared")
