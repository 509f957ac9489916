"""The page in headless Chromium."""

import queue
import re
import shutil
import webbrowser

import pytest
from browsing import choose, drawn, visit
from playwright.sync_api import expect

from shapeseek.web.server import browser_opened


def outlines(panes):
    """(2, H, W): where the models are. The ground is nearly white."""
    return panes.min(-1) < 215


def overlap(a, b):
    return (a & b).sum() / (a | b).sum()


def test_browsing_with_filters_and_the_back_button(page, site):
    visit(page, site)
    names = page.locator(".card .name")
    expect(names).to_have_count(9)
    expect(page.locator(".card img").first).not_to_have_js_property("naturalWidth", 0)

    page.get_by_role("link", name="gears").click()
    expect(names).to_have_count(4)
    page.get_by_label("Most size").fill("2")
    page.keyboard.press("Enter")
    expect(names).to_have_text(["inches.stl"])
    page.get_by_role("link", name="XYZ").click()
    page.get_by_role("link", name="Clear the filters").click()
    expect(names).to_have_count(9)
    page.get_by_label("Find by words").fill("turn")
    expect(names).to_have_text(["turned.stl"])

    names.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("turned.stl")
    expect(page.locator(".twins summary")).to_have_text("1 identical file")
    page.go_back()
    expect(page.get_by_label("Find by words")).to_have_value("turn")
    expect(names).to_have_text(["turned.stl"])


def test_search_by_a_mesh_then_copy_download_and_compare(page, site, parts, queries):
    visit(page, site)
    choose(page, queries / "query.stl")
    best = page.locator(".match").first
    expect(best.locator(".name")).to_have_text("bolt.stl")
    expect(best).to_contain_text("Same shape and size")

    best.get_by_label("Copy path").click()
    expect(page.get_by_text("Path copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == str(parts / "bolt.stl")
    with page.expect_download() as download:
        best.get_by_label("Download").click()
    assert download.value.suggested_filename == "bolt.stl"
    assert download.value.path().read_bytes() == (parts / "bolt.stl").read_bytes()

    best.locator(".face").click()
    expect(page.locator(".verdict")).to_contain_text("Same shape and size")
    assert overlap(*outlines(drawn(page))) > 0.9
    page.get_by_role("button", name="As stored").click()
    assert overlap(*outlines(drawn(page))) < 0.7

    page.reload()
    expect(page.get_by_text("This search has ended")).to_be_visible()


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_search_by_two_pictures(page, site, queries, how):
    visit(page, site)
    files = {name: list((queries / name).read_bytes()) for name in ("front.png", "side.png")}
    page.evaluate(
        """([files, how]) => {
            const data = new DataTransfer();
            for (const name in files) data.items.add(new File([new Uint8Array(files[name])], name));
            dispatchEvent(how === "drop"
                ? new DragEvent(how, {dataTransfer: data})
                : new ClipboardEvent(how, {clipboardData: data}));
        }""",
        [files, how],
    )
    expect(page.locator(".match .name").first).to_have_text("mug.stl")
    expect(page.locator(".query img")).to_have_count(2)


def test_a_link_opens_the_viewer_and_both_models_turn_together(page, site):
    visit(page, site, f"/similar/{site.id('gear.stl')}?view={site.id('inches.stl')}")
    page.get_by_role("button", name="As stored").click()
    before = outlines(drawn(page))
    assert before.mean() > 0.15

    page.mouse.move(300, 250)
    page.mouse.down()
    page.mouse.move(330, 340)
    page.mouse.up()
    after = outlines(drawn(page))
    assert overlap(before[1], after[1]) < 0.85
    assert overlap(*after) > 0.95

    page.get_by_label("Close", exact=True).click()
    expect(page.locator("#viewer")).to_be_hidden()
    assert "view" not in page.url


def test_by_keyboard_alone(page, site):
    visit(page, site)
    page.keyboard.press("/")
    page.keyboard.type("b")
    expect(page.locator(".card .name")).to_have_text(["bolt.stl", "bracket.stl"])
    for key in ("Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("bracket.stl")

    first = page.locator(".match .face").first
    first.press("Enter")
    expect(page.locator("dialog header")).to_contain_text("1 / 7")
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog header")).to_contain_text("2 / 7")
    page.keyboard.press("Escape")
    expect(first).to_be_focused()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("“b”")


def test_reviewing_duplicates(page, site):
    visit(page, site)
    page.get_by_role("link", name="Duplicates").click()
    expect(page.locator(".member")).to_have_count(3)
    expect(page.locator(".member", has_text="turned.stl")).to_contain_text("tolerance")
    page.get_by_label("Scaled and mirrored too").check()
    inches = page.locator(".member", has_text="inches.stl")
    expect(inches).to_contain_text("millimetres to inches")

    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert "inches.stl" in download.value.path().read_text("utf-8-sig")

    inches.get_by_label("Compare in 3D").click()
    expect(page.locator(".verdict")).to_contain_text("shown scaled to fit")
    expect(page.locator(".legend")).to_be_visible()


def test_a_bad_upload_and_a_failed_file_name_their_cause(page, site, queries):
    visit(page, site)
    choose(page, queries / "cut.stl")
    expect(page.get_by_role("alert")).to_contain_text("cut.stl: cut short")
    choose(page, {"name": "huge.stl", "mimeType": "model/stl", "buffer": bytes(2_100_000)})
    expect(page.get_by_text("upload limit of 2 MB")).to_be_visible()
    page.get_by_role("link", name="Failed files").click()
    expect(page.locator(".failure")).to_have_text(re.compile("broken.stl.*a web page"))


def test_a_name_like_a_script_tag_stays_text(page, site, script_name):
    visit(page, site)
    page.locator(".card .name", has_text="<script>").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(script_name)
    page.get_by_role("link", name="View in 3D").click()
    expect(page.locator("dialog .name")).to_have_text(script_name)
    page.go_back()
    choose(page, {"name": script_name, "mimeType": "model/stl", "buffer": b"<html>"})
    expect(page.get_by_role("alert")).to_contain_text(script_name)
    expect(page.locator("body script, img[src=x]")).to_have_count(0)


def test_refreshing_and_an_unplugged_drive(page, own_site, drive, parts):
    visit(page, own_site)
    shutil.copy(parts / "bracket.stl", drive)
    page.get_by_role("button", name="Refresh library").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#indexing")).to_contain_text("1 added")
    expect(page.locator(".card")).to_have_count(3)
    expect(page.get_by_role("button", name="Refresh library")).to_be_focused()

    drive.rename(drive.with_name("unplugged"))
    drive.mkdir()
    page.get_by_role("button", name="Refresh library").click()
    expect(page.get_by_text("Out of reach. You can still")).to_be_visible()
    expect(page.locator("#indexing")).to_contain_text("drive is out of reach: the folder is empty")
    page.get_by_text("mug.stl").click()
    expect(page.locator(".match")).to_have_count(2)
    expect(page.locator(".match img").first).not_to_have_js_property("naturalWidth", 0)
    page.locator(".query").get_by_label("Download").click()
    expect(page.get_by_text("Is its drive connected?")).to_be_visible()
    page.locator(".match .face").first.click()
    expect(page.get_by_text("No 3D view")).to_have_count(2)


@pytest.mark.parametrize("total", [100_000, 2_000_000])
def test_a_huge_grid_holds_only_what_is_on_screen(page, site, total):
    """The list of models is made up here, since no test can index this many."""
    model, offsets = site.api.get("models").json()["models"][0], []

    def answer(route):
        offset = int(re.search(r"offset=(\d+)", route.request.url)[1])
        offsets.append(offset)
        models = [
            {**model, "id": n, "name": f"{n}.stl"} for n in range(offset, min(offset + 120, total))
        ]
        route.fulfill(json={"total": total, "models": models})

    page.route(re.compile(r"/api/models\?"), answer)
    visit(page, site)
    last = page.get_by_text(f"{total - 1}.stl", exact=True)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(last).to_be_in_viewport()
    assert page.locator(".card").count() < 60
    assert len(offsets) <= 3

    last.click()
    expect(page.get_by_text("Not found")).to_be_visible()
    page.go_back()
    expect(last).to_be_in_viewport()


def test_a_narrow_dark_window(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    visit(page, site)
    expect(page.locator("body")).to_have_css("background-color", "rgb(14, 17, 22)")
    for opener, content in (
        ("Duplicates", ".member"),
        ("Failed", ".failure"),
        ("Library", ".card"),
    ):
        page.get_by_label("Menu and filters").click()
        page.get_by_role("link", name=opener).click()
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")


def test_an_empty_library_and_a_server_that_is_gone(page, empty_site):
    visit(page, empty_site)
    expect(page.get_by_text("This library is empty")).to_be_visible()
    expect(page.locator("main code")).to_contain_text(f"--library {empty_site.library.path}")
    page.get_by_role("link", name="Duplicates").click()
    expect(page.get_by_text("No duplicates found")).to_be_visible()
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_role("link", name="Failed files").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    page.unroute("**/api/**")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("No file failed")).to_be_visible()


def test_the_token_is_asked_for_and_then_kept_out_of_sight(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto(f"{site.url}#/similar/{site.id('mug.stl')}")
    page.get_by_label("Link or token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That token was refused")).to_be_visible()
    page.get_by_label("Link or token").fill(site.link)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="mug.stl")).to_be_visible()
    assert not page.context.cookies()
    assert not any("token" in r.url or r.headers.get("referer") for r in requests)


def test_the_browser_is_opened_without_the_token_on_its_command_line(page, site, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(webbrowser, "open", opened.put)
    with browser_opened(site.link):
        address = opened.get(timeout=60)
        assert "token" not in address
        page.goto(address, wait_until="commit")
        expect(page.locator(".card")).to_have_count(9)
    assert page.url == f"{site.url}#/"
