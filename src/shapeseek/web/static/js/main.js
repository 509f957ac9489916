// Starts the page, and draws whatever the address names.

import * as api from "./api.js";
import { browsePage } from "./browse.js";
import { byId, fill, h, notice, spinner } from "./dom.js";
import { duplicatesPage } from "./duplicates.js";
import { failuresPage } from "./failures.js";
import { watchIndexing } from "./indexing.js";
import { forgetAnswers, resultsPage } from "./results.js";
import { changed, filters, route, unfiltered, VIEWER_CLOSED } from "./router.js";
import { applyTheme, drawShell, forgetFolders, mountBar } from "./shell.js";
import { acceptUploads, chooseFiles } from "./uploads.js";
import { closeViewer, openViewer } from "./viewer.js";

// A page fills `main`, and may return the pairs of models that the viewer steps through.
const PAGES = {
  library: { draw: browsePage, title: "Library", waiting: "Loading" },
  similar: { draw: resultsPage, title: "Search", waiting: "Searching" },
  upload: { draw: resultsPage, title: "Search", waiting: "Reading your file and searching" },
  duplicates: { draw: duplicatesPage, title: "Duplicates", waiting: "Looking for duplicates" },
  failures: { draw: failuresPage, title: "Failed files", waiting: "Loading" },
};

const main = byId("main");
const scrolls = new Map(); // address -> where it was left, for Back
let library = null;
let current = null; // the page on screen: {address, place, controller, pairs}

function failure(error) {
  const button = (text, onclick) => h("button.button", { onclick }, text);
  const link = (text, href) => h("a.button", { href }, text);
  const back = Object.keys(filters()).length
    ? link("Clear the filters", unfiltered())
    : link("Back to the library", "#/");
  if (route().page === "upload" && [413, 422].includes(error.status)) {
    return notice(
      "alert",
      "This cannot be searched for",
      error.message,
      button("Choose another file", chooseFiles),
      back,
    );
  }
  if (error.status === 404) return notice("alert", "Not found", error.message, back);
  return notice("alert", "Something went wrong", error.message, button("Try again", reload), back);
}

async function drawPage({ controller: { signal } }, scroll) {
  const { draw, title, waiting } = PAGES[route().page] ?? PAGES.library;
  const focused = document.activeElement.id;
  const refocus = () =>
    document.activeElement === document.body &&
    (byId(focused) ?? main).focus({ preventScroll: true });
  document.title = `${title} · shapeseek`;
  fill(byId("waiting"), spinner(waiting));
  main.ariaBusy = "true";
  let pairs;
  try {
    library ??= await api.json("library", { signal });
    byId("app").hidden = false;
    drawShell(library);
    if (focused) refocus();
    pairs = await draw(main, { library, signal, reload });
  } catch (error) {
    if (signal.aborted || error.status === 401) return [];
    byId("app").hidden = false;
    fill(main, failure(error));
  }
  if (signal.aborted) return [];
  main.ariaBusy = null;
  scrollTo(0, scroll);
  if (focused || scrolls.size) refocus();
  return Array.isArray(pairs) ? pairs : [];
}

async function navigate({ force = false } = {}) {
  if (api.takeTokenFromAddress()) return location.reload();
  // The browser gives a new step of the history no state, and Back and Forward the state it had.
  const isReturn = history.state === "seen";
  history.replaceState("seen", "");
  const address = changed(VIEWER_CLOSED);
  const isSamePage = address === current?.address;
  if (!isSamePage || force) {
    const place = changed({ ...VIEWER_CLOSED, k: null }); // "Show more" stays where it is
    if (current) scrolls.set(current.address, scrollY);
    const scroll = place === current?.place ? scrollY : isReturn ? (scrolls.get(address) ?? 0) : 0;
    current?.controller.abort();
    if (!isSamePage) closeViewer();
    current = { address, place, controller: new AbortController() };
    current.pairs = drawPage(current, scroll);
  }
  if (!route().params.view) return closeViewer();
  const page = current;
  const pairs = await page.pairs;
  if (page === current && route().params.view)
    await openViewer(pairs, { fromPage: isSamePage && !force });
}

function reload() {
  library = null;
  forgetAnswers();
  forgetFolders();
  return navigate({ force: true });
}

/** Catch up with what `shapeseek index` did in a terminal meanwhile. */
async function reloadIfChanged() {
  const latest = library && (await api.json("library").catch(() => library));
  if (JSON.stringify(latest) !== JSON.stringify(library)) await reload();
}

function lock() {
  closeViewer();
  byId("app").hidden = true;
  byId("lock").hidden = false;
  if (api.hasToken())
    fill(
      byId("lock-error"),
      "The last token was refused. Each start of the server makes a new one.",
    );
  byId("lock").elements.token.focus();
}

byId("lock").addEventListener("submit", (event) => {
  event.preventDefault();
  api.rememberToken(event.target.elements.token.value);
  location.reload();
});
addEventListener("shapeseek:locked", lock);
addEventListener("shapeseek:indexed", reload);
addEventListener("focus", reloadIfChanged);
addEventListener("hashchange", () => navigate());
history.scrollRestoration = "manual";

applyTheme();
api.takeTokenFromAddress();
if (api.hasToken()) {
  mountBar();
  acceptUploads(() => library);
  navigate();
  watchIndexing();
} else lock();
