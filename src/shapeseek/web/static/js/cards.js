// The pieces that show one model: its thumbnail, its path and what can be done with it.

import * as api from "./api.js";
import { h, toast, tool } from "./dom.js";
import * as format from "./format.js";
import { address, changed } from "./router.js";

const THUMBNAILS_KEPT = 2000;
const thumbnails = new Map(); // content digest -> object URL, oldest first
const wanted = new WeakMap(); // image -> model

async function loadThumbnail(image, model) {
  if (!thumbnails.has(model.digest)) {
    const picture = await api.blob(`models/${model.id}/thumbnail`);
    if (!thumbnails.has(model.digest)) thumbnails.set(model.digest, URL.createObjectURL(picture));
  }
  image.src = thumbnails.get(model.digest);
  if (thumbnails.size > THUMBNAILS_KEPT) {
    const [digest, url] = thumbnails.entries().next().value;
    URL.revokeObjectURL(url);
    thumbnails.delete(digest);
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

export function thumbnail(model) {
  const image = h("img", { alt: "", draggable: "false", src: thumbnails.get(model.digest) });
  if (!image.src) {
    wanted.set(image, model);
    watcher.observe(image);
  }
  return h("span.thumbnail", {}, image);
}

const graphemes = new Intl.Segmenter();

/** A name that loses its middle when there is no room: sizes and versions tend to come last. */
export function nameText({ name }) {
  const letters = Array.from(graphemes.segment(name), ({ segment }) => segment);
  const parts = [letters.slice(0, -9), letters.slice(-9)];
  return h(
    "span.name.split",
    { title: name },
    parts.map((part) => h("span", {}, part.join(""))),
  );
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
    api.download(`models/${id}/file`, name).catch((error) => toast(error.message));
  return tool("download", "Download", { onclick });
}

export const similarTool = (model) =>
  tool("search", "More like this", { href: similarAddress(model) });

/** A model in the library's grid. */
export const modelCard = (model) =>
  h(
    "article.card",
    {},
    h(
      "a.face",
      { href: similarAddress(model), title: model.path },
      thumbnail(model),
      nameText(model),
      h("span.facts", {}, format.size(model)),
    ),
    h("span.corner.left", {}, badge(model.format.toUpperCase())),
    h(
      "span.corner.right.on-hover",
      {},
      tool("cube", "View in 3D", { href: changed({ view: model.id }) }),
    ),
  );

/** How a model relates to the one that it was measured against, as a badge. */
export function relationBadge({ relation, description, turned }) {
  const same = `same shape and size${turned ? ", turned" : ""}`;
  const words = { identical: "identical file", same };
  const text = words[relation] ?? description ?? `${relation} copy`;
  const tone = relation in words ? "good" : relation && relation !== "reference" ? "warn" : "plain";
  return badge(text[0].toUpperCase() + text.slice(1), tone);
}

/** Let the arrow keys move between the cards of a grid. */
export function moveWithArrows(event) {
  const card = event.target.closest(".card");
  if (!card || event.altKey || event.metaKey || event.ctrlKey) return;
  const cards = [...card.parentElement.children];
  const columns = getComputedStyle(card.parentElement).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  cards[cards.indexOf(card) + step]?.querySelector(".face")?.focus();
}
