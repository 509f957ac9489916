// A grid of any length that holds elements only for the rows on screen, and fetches by the page.

import { moveWithArrows } from "./cards.js";
import { h } from "./dom.js";

export const PAGE_SIZE = 120;
const PAGES_KEPT = 50;
const SPARE_ROWS = 2;
// Browsers cut off taller elements. Beyond this, one pixel of scrolling covers more than one.
const MAX_HEIGHT = 15_000_000;

/** Append the grid to `parent`. `fetchPage(offset)` gives a page of items; `signal` ends it all. */
export function mountGrid(parent, { total, firstPage, fetchPage, card, onError, signal }) {
  const rows = h("div.cards.window", { onkeydown: moveWithArrows });
  const frame = h("div.tall", {}, rows);
  const pages = new Map([[0, firstPage]]); // page number -> items, or null while on its way
  const shown = new Map(); // item number -> element
  let fetchTimer;

  const item = (n) => pages.get(Math.floor(n / PAGE_SIZE))?.[n % PAGE_SIZE];

  async function load(page) {
    if (pages.has(page)) return;
    pages.set(page, null);
    try {
      pages.set(page, await fetchPage(page * PAGE_SIZE));
    } catch (error) {
      pages.delete(page);
      if (!signal.aborted) onError(error);
      return;
    }
    if (pages.size > PAGES_KEPT) pages.delete(pages.keys().next().value);
    draw();
  }

  function show(first, end) {
    for (const [n, element] of shown) {
      if (n < first || n >= end || (element.classList.contains("blank") && item(n))) {
        element.remove();
        shown.delete(n);
      }
    }
    // Cards that stay are not moved, or they would lose the keyboard's focus.
    for (let n = end - 1; n >= first; n--) {
      if (shown.has(n)) continue;
      shown.set(n, item(n) ? card(item(n)) : h("div.card.blank", {}));
      rows.insertBefore(shown.get(n), shown.get(n + 1) ?? null);
    }
  }

  function draw() {
    if (signal.aborted) return;
    const style = getComputedStyle(rows);
    const columns = style.gridTemplateColumns.split(" ").length;
    const rowHeight = parseFloat(style.gridAutoRows) + parseFloat(style.rowGap);
    const fullHeight = Math.ceil(total / columns) * rowHeight;
    const height = Math.min(fullHeight, MAX_HEIGHT);
    frame.style.height = `${height}px`;

    const scrolled = Math.max(0, -frame.getBoundingClientRect().top);
    const stretch = fullHeight > height ? (fullHeight - innerHeight) / (height - innerHeight) : 1;
    const top = scrolled * stretch;
    const firstRow = Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS);
    const endRow = Math.ceil((top + innerHeight) / rowHeight) + SPARE_ROWS;
    const [first, end] = [firstRow * columns, Math.min(total, endRow * columns)];
    rows.style.top = `${firstRow * rowHeight - top + scrolled}px`;
    show(first, end);

    // Wait a moment, so that dragging the scroll bar does not fetch every page that it passes.
    clearTimeout(fetchTimer);
    fetchTimer = setTimeout(() => {
      for (let page = Math.floor(first / PAGE_SIZE); page * PAGE_SIZE < end; page++) load(page);
    }, 40);
  }

  parent.append(frame);
  addEventListener("scroll", draw, { signal, passive: true });
  addEventListener("resize", draw, { signal });
  draw();
}
