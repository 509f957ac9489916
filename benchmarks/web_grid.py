"""How long the page's grid takes on a large library, in headless Chromium.

usage: web_grid.py LIBRARY      (rescan.py makes one of 100,000 files)

Each time runs from the action until every card on screen has its thumbnail. Prints JSON.
"""

import json
import os
import secrets
import shutil
import statistics
import sys
import threading
import time
from collections import defaultdict

from playwright.sync_api import sync_playwright

from shapeseek import Library
from shapeseek.web.server import Server, listen

ROUNDS = 3
SETTLE = """async () => {
    const isShown = (card) => card.querySelector("img")?.naturalWidth > 0;
    const isOnScreen = (card) => {
        const { top, bottom } = card.getBoundingClientRect();
        return top < innerHeight && bottom > 0;
    };
    for (;;) {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        const cards = [...document.querySelectorAll("main:not([aria-busy]) .card")];
        if (cards.length && cards.filter(isOnScreen).every(isShown)) return cards.length;
    }
}"""


def measure(browser, link):
    times, cards = defaultdict(list), 0
    actions = {
        "open": lambda page: page.goto(link),
        "jump_to_the_end": lambda page: page.evaluate("scrollTo(0, document.body.scrollHeight)"),
    }
    for _ in range(ROUNDS):
        page = browser.new_page(viewport={"width": 1360, "height": 850})
        for name, act in actions.items():
            start = time.perf_counter()
            act(page)
            cards = max(cards, page.evaluate(SETTLE))
            times[name].append(time.perf_counter() - start)
        page.close()
    medians = {name: round(statistics.median(taken), 2) for name, taken in times.items()}
    return {"median_seconds": medians, "most_cards_in_the_page": cards}


def main():
    program = shutil.which(os.environ.get("SHAPESEEK_BROWSER", "chromium"))
    with (
        Library(sys.argv[1], create=False) as library,
        listen("127.0.0.1", 0) as listener,
        sync_playwright() as playwright,
    ):
        server = Server(library, listener, secrets.token_urlsafe(), "127.0.0.1", max_upload=0)
        threading.Thread(target=server.run, daemon=True).start()
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        print(json.dumps({"models": len(library), **measure(browser, server.link)}, indent=2))
        server.stop()


if __name__ == "__main__":
    main()
