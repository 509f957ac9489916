"""The page keeps in step with the address, the library and the keyboard."""

import os
import re
import shutil

import pytest
from browsing import choose, visit
from playwright.sync_api import expect
from workshop import block, save

from shapeseek import Library


@pytest.fixture
def pairs(own_site, drive):
    """31 groups of two identical files, which is one more than a page, and a third of the last."""
    for number in range(31):
        shutil.copy(
            save(drive / f"{number:02}a.stl", block(10 + number, 9, 2)), drive / f"{number:02}b.stl"
        )
    own_site.library.add(drive)
    return own_site


def test_a_deleted_reference_leaves_the_second_page_and_the_export(page, pairs, drive):
    visit(page, pairs, "/duplicates?offset=30")
    expect(page.locator(".member")).to_have_count(2)
    reference = page.locator(".member .name").first.inner_text()
    (drive / reference).unlink()
    page.get_by_role("button", name="Export CSV").click()
    expect(page.get_by_text("so it was not exported")).to_be_visible()
    expect(page.locator(".group")).to_have_count(30)

    page.get_by_role("button", name="Refresh library").click()
    expect(page.locator("#indexing")).to_contain_text("1 removed")
    page.goto(f"{pairs.url}#/duplicates?offset=30")
    page.reload()
    expect(page.locator(".group")).to_have_count(30)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert f"{reference[:2]}b.stl" not in download.value.path().read_text("utf-8-sig")

    # The grid is long enough here for the focused card to scroll away.
    page.get_by_role("link", name="Library").click()
    page.locator(".face").first.focus()
    page.keyboard.press("End")
    expect(page.locator(".card", has_text="mug.stl")).to_be_in_viewport()
    expect(page.locator(".face:focus")).to_be_in_viewport()


def test_typing_a_range_of_sizes_and_clicking_at_once(page, site):
    visit(page, site, "/?min_size=10&max_size=50")
    expect(page.get_by_label("Most size")).to_have_value("50")
    page.get_by_label("Least size").select_text()
    page.keyboard.type("20")
    page.keyboard.press("Tab")
    page.keyboard.type("80", delay=150)
    page.locator(".chip", has_text="STL").click(delay=200)
    expect(page).to_have_url(re.compile(r"\?min_size=20&max_size=80&format=stl$"))

    page.get_by_label("Most size").fill("500")
    page.locator(".card", has_text="turned.stl").click(delay=400)
    expect(page.get_by_role("heading", level=1)).to_have_text("turned.stl")


def test_back_and_forward_keep_the_box_and_the_focus_in_step(page, site):
    visit(page, site)
    box = page.get_by_label("Find by words")
    box.fill("gear")
    expect(page.get_by_role("heading", name="By name")).to_be_visible()
    page.go_back()
    expect(box).to_have_value("")
    page.go_forward()
    expect(box).to_have_value("gear")
    page.go_back()
    expect(box).to_have_value("")
    card = page.locator(".face", has_text="mug.stl")
    card.press("Enter")
    expect(page.locator(".query")).to_be_visible()
    page.go_back()
    expect(card).to_be_focused()


def test_a_slow_page_does_not_take_back_the_focus_that_was_moved_meanwhile(page, site):
    visit(page, site)
    card, held = page.locator(".face", has_text="mug.stl"), []
    expect(card).to_be_visible()
    page.route("**/api/models?*", lambda request: held.append(request))
    page.get_by_label("Find by words").fill("gear")
    expect(page.locator("main")).to_have_attribute("aria-busy", "true")
    page.go_back()
    expect(page.get_by_label("Find by words")).to_have_value("")
    card.focus()
    page.unroute_all()  # which lets the held requests go on
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    expect(card).to_be_focused()


def test_a_deep_folder_stays_in_view_is_named_and_narrows_the_counts(page, site):
    page.set_viewport_size({"width": 1100, "height": 520})
    visit(page, site)
    page.get_by_role("link", name="gears").click()
    deep = page.locator("#filters").get_by_role("link", name="old")
    deep.focus()
    scrolled = page.locator("#filters").evaluate("filters => filters.scrollTop")
    deep.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("old")
    expect(page.locator(".chip")).to_have_text(["STL2", "XYZ0"])
    expect(deep).to_be_focused()
    assert page.locator("#filters").evaluate("filters => filters.scrollTop") == scrolled > 0


def test_arrows_cross_between_groups_and_keep_the_focus_in_differences(page, site):
    visit(page, site, f"/similar/{site.id('turned.stl')}")
    close, further = (page.locator(".matches").nth(n).locator(".face") for n in (0, 1))
    close.first.press("ArrowDown")
    expect(further.first).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(close.last).to_be_focused()

    close.first.click()
    page.get_by_role("button", name="Differences").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog header")).to_contain_text("2 / ")
    expect(page.get_by_role("button", name="Differences")).to_be_focused()


def test_a_query_that_was_overwritten_is_said_to_have_changed(page, site, queries, tmp_path):
    query = shutil.copy(queries / "query.stl", tmp_path / "mine.stl")
    # Chromium takes times within a second of each other for the same, and this test can be faster.
    saved = query.stat().st_mtime - 60
    os.utime(query, (saved, saved))
    visit(page, site)
    choose(page, query)
    expect(page.locator(".match").first).to_be_visible()
    save(query, block(1, 2, 3))
    page.locator(".match .face").first.click()
    expect(page.locator(".verdict")).to_contain_text("mine.stl has changed")


def test_another_programs_indexing_shows_and_so_does_a_replaced_library(
    page, own_site, drive, site
):
    visit(page, own_site)
    save(drive / "bolt.stl", block(70, 30, 10))
    with Library(own_site.library.path) as other:
        other.refresh()
    expect(page.locator(".card").first).to_contain_text("70 \N{MULTIPLICATION SIGN} 30")
    shutil.copyfile(site.library.path, own_site.library.path)
    expect(page.locator(".card")).to_have_count(9)


def test_on_a_phone_try_again_answers_and_close_is_on_screen(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    visit(page, site, "/failures?offset=100")
    expect(page.locator(".failure")).to_have_count(1)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#toast")).to_have_text("Nothing has changed. 1 file cannot be read.")
    page.goto(f"{site.url}#/similar/{site.id('gear.stl')}?view={site.id('turned.stl')}")
    expect(page.get_by_label("Close", exact=True)).to_be_in_viewport(ratio=1)


def test_an_old_or_garbled_link_locks_no_working_tab(page, site):
    page.goto(f"{site.url}#token=old%")
    expect(page.locator("#lock-error")).to_contain_text("The last link no longer works")
    assert "Authorization" not in page.locator("body").inner_text()
    working = page.context.new_page()
    visit(working, site)
    expect(page.locator(".card")).to_have_count(9)

    page.goto(f"{site.url}#token=old")
    expect(page).to_have_url(f"{site.url}#/")
    working.get_by_role("link", name="Failed files").click()
    expect(working.locator(".failure")).to_have_count(1)
