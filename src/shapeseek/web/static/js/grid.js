// A grid of any length that holds elements only for the rows on screen, and fetches by the page.

import { moveWithArrows } from "./cards.js";
import { h, toast } from "./dom.js";
import { update } from "./update.js";

export const PAGE_SIZE = 120;
const PAGES_KEPT = 50;
const SPARE_ROWS = 2;
// Browsers cut off taller elements. Beyond this, one pixel of scrolling covers more than one.
const MAX_HEIGHT = 15_000_000;

function isInView(face) {
  const { top } = face.getBoundingClientRect();
  return top > 60 && top < innerHeight;
}

export class Grid {
  #rows = h("div.cards.window", { onkeydown: moveWithArrows });
  element = h("div.tall", {}, this.#rows);
  #list = null; // {total, pages: page number -> items, or null while on its way, fetchPage, signal}
  #range = [0, 1]; // of the items that have elements
  #drawn = [];
  #heir = null; // what got the focus when its card scrolled away
  #timer;

  constructor(card) {
    this.card = card;
    addEventListener("scroll", () => this.#draw(), { passive: true });
    addEventListener("resize", () => this.#draw());
  }

  /** Fetch a new list's rows in view, to `show` without a flicker. `fetchPage` gives {total, models}. */
  async load(fetchPage, signal) {
    const numbers = [...new Set([0, ...this.#pagesInView()])];
    const answers = await Promise.all(numbers.map((page) => fetchPage(page * PAGE_SIZE)));
    const pages = new Map(numbers.map((page, n) => [page, answers[n].models]));
    const { total } = answers[0];
    const show = () => {
      this.#list = { total, pages, fetchPage, signal };
      this.#draw();
    };
    return { total, show };
  }

  #pagesInView = () => this.#range.map((n, end) => Math.floor(Math.max(0, n - end) / PAGE_SIZE));

  async #fetch(page) {
    const { pages, fetchPage, signal } = this.#list;
    if (pages.has(page) || signal.aborted) return;
    pages.set(page, null);
    try {
      pages.set(page, (await fetchPage(page * PAGE_SIZE)).models);
    } catch (error) {
      pages.delete(page);
      if (!signal.aborted) toast(error.message);
      return;
    }
    if (pages.size > PAGES_KEPT) pages.delete(pages.keys().next().value);
    this.#draw();
  }

  #show(first, end) {
    const item = (n) => this.#list.pages.get(Math.floor(n / PAGE_SIZE))?.[n % PAGE_SIZE];
    const items = Array.from({ length: Math.max(0, end - first) }, (_, n) => item(first + n));
    if (items.length === this.#drawn.length && items.every((one, n) => one === this.#drawn[n]))
      return;
    this.#drawn = items;
    const hadFocus = this.#rows.contains(document.activeElement);
    update(
      this.#rows,
      items.map((one) => (one ? this.card(one) : h("div.card.blank", {}))),
    );
    if (hadFocus && !this.#rows.contains(document.activeElement)) this.#passFocusOn();
  }

  /** The focused card has scrolled away. The rows keep the focus until others have come. */
  #passFocusOn() {
    this.#rows.tabIndex = -1;
    this.#heir = [...this.#rows.querySelectorAll(".face")].find(isInView) ?? this.#rows;
    this.#heir.focus({ preventScroll: true });
  }

  #draw() {
    if (!this.#list || !this.element.isConnected) return;
    const style = getComputedStyle(this.#rows);
    const columns = style.gridTemplateColumns.split(" ").length;
    const rowHeight = parseFloat(style.gridAutoRows) + parseFloat(style.rowGap);
    const fullHeight = Math.ceil(this.#list.total / columns) * rowHeight;
    const height = Math.min(fullHeight, MAX_HEIGHT);
    this.element.style.height = `${height}px`;

    const scrolled = Math.max(0, -this.element.getBoundingClientRect().top);
    const stretch = fullHeight > height ? (fullHeight - innerHeight) / (height - innerHeight) : 1;
    const top = scrolled * stretch;
    const firstRow = Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS);
    const endRow = Math.ceil((top + innerHeight) / rowHeight) + SPARE_ROWS;
    this.#range = [firstRow * columns, Math.min(this.#list.total, endRow * columns)];
    this.#rows.style.top = `${firstRow * rowHeight - top + scrolled}px`;
    this.#show(...this.#range);
    // The scrolling may not have ended when the focus was passed on.
    const heir = this.#heir;
    if (document.activeElement === heir && (heir === this.#rows || !isInView(heir)))
      this.#passFocusOn();

    // Wait a moment, so that dragging the scroll bar does not fetch every page that it passes.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const [first, last] = this.#pagesInView();
      for (let page = first; page <= last; page++) this.#fetch(page);
    }, 40);
  }
}
