// Starts the page, and draws whatever the address names.

import * as api from "./api.js";
import { mountBar } from "./bar.js";
import { browsePage } from "./browse.js";
import { checkPage } from "./check.js";
import { byId, fill, h, notice, spinner } from "./dom.js";
import { duplicatesPage } from "./duplicates.js";
import { failuresPage } from "./failures.js";
import { findPage } from "./find.js";
import { watchLibrary } from "./indexing.js";
import { unlock } from "./lock.js";
import { forgetAnswers, resultsPage } from "./results.js";
import { changed, filters, onRoute, route, unfiltered, VIEWER_CLOSED } from "./router.js";
import { drawSidebar, loadSidebar } from "./sidebar.js";
import { applyTheme } from "./theme.js";
import { afterClick, update } from "./update.js";
import { acceptUploads, chooseFiles } from "./uploads.js";
import { closeViewer, openViewer } from "./viewer.js";

// A page hands its content to `show`, and may return the pairs that the viewer steps through.
// It `follows` changes to the library "always", once indexing is "done", or not at all.
const PAGES = {
  library: { draw: browsePage, title: "Library", waiting: "Loading", follows: "always" },
  failures: { draw: failuresPage, title: "Failed files", waiting: "Loading", follows: "always" },
  find: { draw: findPage, title: "Find", waiting: "Searching", follows: "done" },
  similar: { draw: resultsPage, title: "Search", waiting: "Searching", follows: "done" },
  duplicates: { draw: duplicatesPage, title: "Duplicates", waiting: "Comparing", follows: "done" },
  upload: { draw: resultsPage, title: "Search", waiting: "Reading your file and searching" },
  check: { draw: checkPage, title: "Check", waiting: "Checking your files against the library" },
};

const main = byId("main");
const left = new Map(); // address -> {scroll, focus} as it was left, for Back
let library = null; // a promise of the summary
let current = null; // the page on screen: {address, place, controller, pairs, isDrawn}
let shownPath, lastFocus;
let isOutdated = false;

const pageKind = () => (Object.hasOwn(PAGES, route().page) ? PAGES[route().page] : PAGES.library);

function failure(error) {
  const button = (text, onclick) => h("button.button", { onclick }, text);
  const link = (text, href) => h("a.button", { href }, text);
  const back = Object.keys(filters()).length
    ? link("Clear the filters", unfiltered())
    : link("Back to the library", "#/");
  if (error.isAboutUpload) {
    const another = button("Choose another file", chooseFiles);
    return notice("alert", "This cannot be searched for", error.message, another, back);
  }
  if (error.status === 404) return notice("alert", "Not found", error.message, back);
  const again = button("Try again", () => reload());
  return notice("alert", "Something went wrong", error.message, again, back);
}

/** `restore` says where to scroll and what to focus. Without it, the page changes quietly. */
async function drawPage(page, restore) {
  const { signal } = page.controller;
  const { draw, title, waiting } = pageKind();
  const path = page.address.split("?")[0];
  const focusAtStart = lastFocus;
  async function show(...content) {
    await afterClick();
    signal.throwIfAborted();
    const hadFocus = main.contains(document.activeElement);
    (path === shownPath ? update : fill)(main, ...content);
    shownPath = path;
    main.ariaBusy = null;
    if (restore) scrollTo(0, restore.scroll);
    dispatchEvent(new Event("scroll")); // the grid draws its rows for it
    const isLost = hadFocus && !main.contains(document.activeElement);
    // The old page is usable while this one loads, and the next key is for where the user went.
    const hasMovedOn = lastFocus !== focusAtStart && document.activeElement !== document.body;
    const target = byId(restore?.focus) ?? (isLost ? main : null);
    if (!hasMovedOn) target?.focus({ preventScroll: true });
    restore = null;
  }
  if (restore) {
    document.title = `${title} · shapeseek`;
    fill(byId("waiting"), spinner(waiting));
    main.ariaBusy = "true";
  }
  try {
    const summary = await (library ??= api.json("library"));
    const [pairs] = await Promise.all([
      draw({ library: summary, signal, show, reload }),
      loadSidebar(summary),
    ]);
    return pairs ?? [];
  } catch (error) {
    library = null;
    if (!signal.aborted && error.status !== 401) await show(failure(error)).catch(() => {});
    return [];
  } finally {
    page.isDrawn = true;
    setTimeout(catchUp);
  }
}

async function navigate({ force = false, quietly = false } = {}) {
  if (api.tokenInAddress()) return location.reload();
  // The browser gives a new step of the history no state, and Back and Forward the state it had.
  const isReturn = history.state === "seen";
  history.replaceState("seen", "");
  drawSidebar();
  const address = changed(VIEWER_CLOSED);
  const isSamePage = address === current?.address;
  if (!isSamePage || force) {
    const place = changed({ ...VIEWER_CLOSED, k: null }); // "Show more" stays where it is
    if (current) left.set(current.address, { scroll: scrollY, focus: lastFocus });
    const returned = (isReturn && left.get(address)) || { scroll: 0 };
    const restore = place === current?.place ? { scroll: scrollY } : returned;
    current?.controller.abort();
    if (!isSamePage) closeViewer();
    current = { address, place, controller: new AbortController() };
    current.pairs = drawPage(current, quietly ? null : restore);
  }
  if (!route().params.view) {
    closeViewer();
    return catchUp();
  }
  const page = current;
  const pairs = await page.pairs;
  if (page === current && route().params.view)
    await openViewer(pairs, { fromPage: isSamePage && !force });
}

function reload(options) {
  library = null;
  forgetAnswers();
  return navigate({ force: true, ...options });
}

function libraryChanged({ isRunning }) {
  const { follows } = pageKind();
  isOutdated ||= follows === "always" || (follows === "done" && !isRunning);
  forgetAnswers();
  library = null;
  if (isOutdated) catchUp();
  else api.json("library").then(loadSidebar, () => {});
}

/** Redraw an outdated page, but not under the viewer, nor before its last drawing is done. */
function catchUp() {
  if (!isOutdated || !current.isDrawn || route().params.view) return;
  isOutdated = false;
  if (pageKind().follows) reload({ quietly: true });
}

history.scrollRestoration = "manual";
addEventListener("focusin", ({ target }) => (lastFocus = target.id));
applyTheme();
const indexing = await unlock();
mountBar();
acceptUploads(() => library ?? api.json("library"));
onRoute(navigate);
navigate();
watchLibrary(indexing, libraryChanged);
