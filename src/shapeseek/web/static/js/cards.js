// The pieces that show one model: its thumbnail, its path and what can be done with it.

import * as api from "./api.js";
import { h, toast, tool } from "./dom.js";
import * as format from "./format.js";
import { address, changed } from "./router.js";

const THUMBNAILS_KEPT = 2000;
const NAME_ROOM = 36; // letters that two lines of a card hold
const thumbnails = new Map(); // pictureKey -> object URL, oldest first
const wanted = new WeakMap(); // image -> model

const pictureKey = ({ digest, part }) => `${digest} ${part?.number ?? 0}`;

async function loadThumbnail(image, model) {
  const key = pictureKey(model);
  if (!thumbnails.has(key)) {
    const query = { part: model.part?.number };
    const picture = await api.blob(`models/${model.id}/thumbnail`, { query });
    if (!thumbnails.has(key)) thumbnails.set(key, URL.createObjectURL(picture));
  }
  image.src = thumbnails.get(key);
  if (thumbnails.size > THUMBNAILS_KEPT) {
    const [oldest, url] = thumbnails.entries().next().value;
    URL.revokeObjectURL(url);
    thumbnails.delete(oldest);
  }
}

// Thumbnails need the token, so they are fetched, and only once they come into view.
const watcher = new IntersectionObserver(
  (sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (isIntersecting || !target.isConnected) watcher.unobserve(target);
      if (isIntersecting) loadThumbnail(target, wanted.get(target)).catch(() => target.remove());
    }
  },
  { rootMargin: "600px" },
);

/** With its `part` highlighted, if it has one. */
export function thumbnail(model) {
  const key = model.preview ?? pictureKey(model);
  const image = h("img", {
    alt: "",
    draggable: "false",
    src: model.preview ?? thumbnails.get(key),
  });
  if (!image.src) {
    wanted.set(image, model);
    watcher.observe(image);
  }
  return h("span.thumbnail", { "data-key": key, "data-own": true }, image);
}

const graphemes = new Intl.Segmenter();

/** On two lines. A longer one loses the words before its first number, since sizes tell names apart. */
export function nameText({ name }) {
  const letters = Array.from(graphemes.segment(name), ({ segment }) => segment);
  const excess = letters.length - NAME_ROOM;
  if (excess > 1) {
    const firstDigit = letters.findIndex((letter) => /\d/.test(letter));
    const start = firstDigit - excess - 3;
    letters.splice(start < 4 ? NAME_ROOM / 2 : start, excess + 1, "…");
  }
  return h("span.name.two-lines", { title: name }, letters.join(""));
}

/** A path that loses its start, not its end, when there is no room. */
export const pathText = (path) => h("span.path", { title: path }, h("bdi", { dir: "ltr" }, path));

export const folderText = ({ path }) => pathText(path.replace(/[^/\\]*$/, ""));

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, {}, text);

export const similarAddress = (model) => address(`/similar/${model.id}`);

export function copyTool({ path }) {
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(path);
      toast("Path copied");
    } catch {
      // Browsers offer the clipboard to localhost and HTTPS only.
      prompt("Copy the path:", path);
    }
  };
  return tool("copy", "Copy path", { onclick });
}

export function downloadTool({ id, name }) {
  const onclick = () =>
    api
      .download(`models/${id}/file`, name, { query: { buffers: true } })
      .catch((error) => toast(error.message));
  return tool("download", "Download", { onclick });
}

export const similarTool = (model) =>
  tool("search", "More like this", { href: similarAddress(model) });

export const viewAddress = ({ id, part }) => changed({ view: id, part: part?.number });

export const partText = ({ count, name, number }) => `Holds ${count} × ${name || `part ${number}`}`;

const face = (model, attributes, facts) =>
  h(
    "a.face",
    { id: `card-${model.id}-${model.part?.number ?? 0}`, ...attributes },
    thumbnail(model),
    nameText(model),
    [format.size(model.part ?? model), ...facts].map((text) => text && h("span.facts", {}, text)),
  );

const card = (selector, model, ...content) =>
  h(selector, { "data-key": `${model.id} ${model.part?.number}` }, content);

/** A model in the library's grid. Its files in other formats share the card. */
export const modelCard = (model) =>
  card(
    "article.card",
    model,
    face(model, { href: similarAddress(model), title: model.path }, [
      model.part && partText(model.part),
    ]),
    h(
      "span.corner.left",
      {},
      [model, ...model.also].map((one) => badge(one.format.toUpperCase())),
    ),
    h("span.corner.right.on-hover", {}, tool("cube", "View in 3D", { href: viewAddress(model) })),
  );

/** A card that opens the viewer, with some more lines of `facts`. */
export const viewCard = (model, facts, ...more) =>
  card(
    "article.card.match",
    model,
    face(model, { href: viewAddress(model), title: "View in 3D" }, facts),
    more,
  );

export const cardSection = (title, subtitle, shown) =>
  shown.length > 0 &&
  h(
    "section.matches",
    { "data-key": title },
    h("h2", {}, title, h("span.muted", {}, subtitle)),
    h("div.cards", { onkeydown: moveWithArrows }, shown),
  );

/** How a model relates to the one that it was measured against, as a badge. */
export function relationBadge({ relation, description, turned }) {
  const same = `same shape and size${turned ? ", turned" : ""}`;
  const words = { identical: "identical file", same };
  const text = words[relation] ?? description ?? `${relation} copy`;
  const tone = relation in words ? "good" : relation && relation !== "reference" ? "warn" : "plain";
  return badge(text[0].toUpperCase() + text.slice(1), tone);
}

/** Let the arrow keys move between all the cards of the page, whatever their section. */
export function moveWithArrows(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
  const own = event.target.closest(".card")?.querySelector(".face");
  if (!own || !step || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const faces = [...document.querySelectorAll("main .face")];
  if (step < 0) faces.reverse();
  let ahead = faces.slice(faces.indexOf(own) + 1);
  if (["ArrowUp", "ArrowDown"].includes(event.key)) {
    const apart = (one, other, side) =>
      Math.abs(one.getBoundingClientRect()[side] - other.getBoundingClientRect()[side]);
    const next = ahead.find((one) => apart(one, own, "top") > 5);
    ahead = ahead.filter((one) => next && apart(one, next, "top") <= 5);
    ahead.sort((a, b) => apart(a, own, "left") - apart(b, own, "left"));
  }
  ahead[0]?.focus();
}
