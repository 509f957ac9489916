"""The page's main ways, in a stock Firefox. Playwright drives only its own build of that."""

import shutil

import pytest
from marionette_driver import By, Wait, errors, keys
from marionette_driver.marionette import Marionette


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no Firefox on PATH")
    folder = tmp_path_factory.mktemp("firefox")
    options = {"workspace": str(folder), "gecko_log": str(folder / "log"), "headless": True}
    browser = Marionette(bin=program, port=0, **options)
    browser.start_session({"strictFileInteractability": False})
    browser.set_window_rect(width=1200, height=900)
    yield browser
    browser.quit(clean=True, in_app=False)


def shown(browser, selector, text):
    """The first such element that has this text, once there is one."""
    script = """const [selector, text] = arguments;
        return [...document.querySelectorAll(selector)].find(one => one.innerText.includes(text))"""
    try:
        return Wait(browser, 120).until(lambda _: browser.execute_script(script, [selector, text]))
    except errors.TimeoutException:
        page = browser.execute_script("return `${location} ${document.body.innerText}`")
        pytest.fail(f"no {selector} has {text!r} in {page!r}")


def test_browsing_finding_searching_checking_and_duplicates(firefox, site, queries, parts):
    firefox.navigate(site.link)
    shown(firefox, ".card", "mug.stl")
    least = firefox.find_element(By.ID, "min_size")
    least.send_keys("20", keys.Keys.TAB)
    firefox.find_element(By.ID, "max_size").send_keys("30", keys.Keys.ENTER)
    shown(firefox, ".heading", "5 models")

    firefox.find_element(By.ID, "words").send_keys("turn")
    shown(firefox, ".matches .face", "turned.stl").click()
    shown(firefox, ".match", "Same shape and size").find_element(By.CLASS_NAME, "face").click()
    shown(firefox, "#viewer h2", "Compare")
    firefox.find_element(By.ID, "viewer-close").click()
    firefox.go_back()
    shown(firefox, "h2", "By name")
    assert firefox.find_element(By.ID, "words").get_property("value") == "turn"

    picker = firefox.find_element(By.CSS_SELECTOR, "input[type=file]")
    picker.send_keys(str(queries / "query.stl"))
    assert "bolt.stl" in shown(firefox, ".match", "Same shape and size").text
    picker.send_keys(f"{queries / 'query.stl'}\n{parts / 'broken.stl'}")
    shown(firefox, ".heading", "1 already in the library, 1 not checked")

    firefox.find_element(By.ID, "page-duplicates").click()
    shown(firefox, ".heading", "3 files in 1 group")
