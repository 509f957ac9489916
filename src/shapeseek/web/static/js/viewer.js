// The 3D viewer: one model, or two side by side. `view` (and `against`) in the address open it.

import * as api from "./api.js";
import * as cards from "./cards.js";
import { byId, fill, h, icon, spinner, toast, tool } from "./dom.js";
import * as format from "./format.js";
import { changed, go, route, VIEWER_CLOSED } from "./router.js";

const MODES = { stored: "As stored", aligned: "Aligned", differences: "Differences" };
const RECENT_KEPT = 6;

const dialog = byId("viewer");
const scene = h("div.scene", {});
const [top, panes, bottom] = [h("header.line", {}), h("div.panes", {}), h("footer", {})];
fill(dialog, top, fill(scene, panes), bottom);

const recent = new Map(); // so that stepping through matches reads the query only once
let stage = null;
let showing = null; // the AbortController of what is on the stage
let chosenMode = null;
let neighbours = {};
let cameFromPage = false;

async function fetchOnce(key, path, files, signal) {
  const answer = recent.get(key) ?? (await api.json(path, { files, signal }));
  recent.delete(key);
  recent.set(key, answer);
  if (recent.size > RECENT_KEPT) recent.delete(recent.keys().next().value);
  return answer;
}

// An uploaded query has `files` in place of an id, and is sent again.
const geometryOf = ({ id, files }, signal) =>
  fetchOnce(id ?? "upload", files ? "geometry" : `models/${id}/geometry`, files, signal);

function differenceOf({ id, files }, second, signal) {
  const path = `models/${second.id}/difference${files ? "" : `/${id}`}`;
  return fetchOnce(path, path, files, signal);
}

/** The uploaded picture itself if the browser can show it, else the server's small preview. */
function picture(file, preview) {
  const src = URL.createObjectURL(file);
  const onload = () => URL.revokeObjectURL(src);
  const image = h("img", { src, alt: "", onload });
  image.addEventListener("error", () => (image.src = preview), { once: true });
  return image;
}

const pictures = (subject) =>
  subject.previews?.map((preview, n) => picture(subject.files[n], preview)) ??
  cards.thumbnail(subject);

function pane(subject, label) {
  const area = h("div.area", {}, spinner("Loading"));
  const caption = h(
    "figcaption",
    {},
    h("div.line", {}, label && cards.badge(label), h("span.name", {}, subject.name)),
    subject.dimensions && h("span.facts", {}, `${format.size(subject)} · ${format.detail(subject)}`),
    subject.path &&
      h(
        "div.line",
        {},
        cards.pathText(subject.path),
        cards.copyTool(subject),
        cards.downloadTool(subject),
        cards.similarTool(subject),
      ),
  );
  return { subject, area, element: h("figure.pane", {}, area, caption) };
}

async function showAsStored({ subject, area }, signal) {
  const showPictures = (reason) =>
    fill(
      area,
      h(
        "div.still",
        {},
        h("div.pictures", {}, pictures(subject)),
        reason && h("p", { role: "alert" }, reason),
      ),
    );
  if (!subject.dimensions) return showPictures();
  if (!stage) return showPictures("This browser has no WebGL, so the model cannot be turned.");
  try {
    const geometry = await geometryOf(subject, signal);
    if (signal.aborted) return;
    stage.show(area, geometry);
    fill(area, geometry.simplified && h("span.hint", {}, "Simplified for display"));
  } catch (error) {
    if (!signal.aborted) showPictures(`No 3D view: ${error.message}`);
  }
}

function verdict(difference, mode) {
  const { deviation, tolerance, units, scale, mirrored } = difference;
  const length = (value) => format.length(value, units, tolerance);
  const changes = [scale !== 1 && "scaled", mirrored && "mirrored"].filter(Boolean);
  // A scan is never a copy of a mesh, though it may well show that very object.
  const isMixed = !difference.first.faces !== !difference.second.faces;
  const ramp = h("span.ramp", {});
  ramp.style.background = `linear-gradient(to right, ${difference.ramp.join(",")})`;
  return [
    !isMixed && cards.relationBadge(difference),
    h(
      "span.facts",
      {},
      `Largest distance ${length(deviation)}${isMixed ? "" : `, tolerance ${length(tolerance)}`}.`,
      changes.length > 0 && ` The second is shown ${changes.join(" and ")} to fit.`,
    ),
    mode === "differences" && h("span.legend", {}, "0", ramp, length(difference.full_scale)),
  ];
}

async function draw(pair) {
  showing?.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { first, second, labels = [] } = pair;
  const canAlign = Boolean(stage && first?.dimensions);
  const isCopy = pair.against || second.relation;
  const mode = canAlign ? (chosenMode ?? (isCopy ? "differences" : "stored")) : "stored";
  const both = [first, second].filter(Boolean).map((subject, n) => pane(subject, labels[n]));
  const report = h("div.verdict", { role: "status" });
  const choose = (key) => {
    chosenMode = key;
    draw(pair);
    byId(`mode-${key}`).focus();
  };
  const modes = Object.entries(MODES).map(([key, text]) =>
    h(
      "button",
      { id: `mode-${key}`, "aria-pressed": String(key === mode), onclick: () => choose(key) },
      text,
    ),
  );
  stage?.clear();
  fill(
    panes,
    both.map(({ element }) => element),
  );
  fill(
    bottom,
    canAlign && h("div.segments", { role: "group", "aria-label": "Mode" }, modes),
    report,
  );

  if (mode === "stored") {
    if (stage)
      fill(
        report,
        h(
          "span.facts",
          {},
          "Each model fills its view, whatever its size. Drag to turn, scroll to zoom.",
        ),
      );
  } else {
    try {
      const difference = await differenceOf(first, second, signal);
      if (signal.aborted) return;
      [difference.first, difference.second].forEach((geometry, n) => {
        stage.show(
          both[n].area,
          mode === "differences" ? geometry : { ...geometry, colours: null },
        );
        fill(both[n].area);
      });
      return fill(report, verdict(difference, mode));
    } catch (error) {
      if (signal.aborted) return;
      fill(report, h("span.bad", {}, `Not compared: ${error.message}`));
    }
  }
  await Promise.all(both.map((one) => showAsStored(one, signal)));
}

function step(direction) {
  const pair = neighbours[direction];
  if (pair) go(changed({ view: pair.second.id, against: pair.against }), { replace: true });
}

function drawTop({ first, second }, position, total) {
  const focused = document.activeElement?.id;
  const stepper = (direction, label) =>
    tool(direction, label, {
      id: `viewer-${direction}`,
      "aria-disabled": String(!neighbours[direction]),
      onclick: () => step(direction),
    });
  fill(
    top,
    h("h2", {}, first ? "Compare" : "3D view"),
    second.score != null && cards.badge(`Score ${second.score.toFixed(2)}`, "accent"),
    h("span.spacer", {}),
    stage &&
      h(
        "button.button.small",
        { onclick: () => stage.tip(), title: "Change which axis points up" },
        icon("refresh"),
        "Up axis",
      ),
    position >= 0 && [
      stepper("back", "Previous"),
      h("span.facts", {}, `${position + 1} / ${total}`),
      stepper("forward", "Next"),
    ],
    tool("close", "Close", { id: "viewer-close", onclick: leave }),
  );
  if (dialog.open) (byId(focused) ?? byId("viewer-close")).focus();
}

/** Closing goes back where it can, so that Back does not open the viewer again. */
function leave() {
  if (cameFromPage) history.back();
  else go(changed(VIEWER_CLOSED), { replace: true });
}

export function closeViewer() {
  showing?.abort();
  stage?.dispose();
  stage = chosenMode = null;
  recent.clear();
  dialog.close();
}

/** Show what the address names. `pairs` are those of the page below, to step through. */
export async function openViewer(pairs, { fromPage }) {
  const opened = location.hash;
  const { view, against } = route().params;
  const position = pairs.findIndex((pair) => String(pair.second.id) === view);
  const model = (id) => id && api.json(`models/${encodeURIComponent(id)}`);
  let pair;
  try {
    pair = pairs[position] ?? { first: await model(against), second: await model(view) };
  } catch (error) {
    go(changed(VIEWER_CLOSED), { replace: true });
    return toast(error.message);
  }
  const { Stage } = await import("./stage.js"); // three.js loads on first use
  if (location.hash !== opened) return;
  if (!dialog.open) {
    cameFromPage = fromPage;
    try {
      stage = new Stage(scene);
    } catch {
      stage = null;
    }
  }
  neighbours = position < 0 ? {} : { back: pairs[position - 1], forward: pairs[position + 1] };
  drawTop(pair, position, pairs.length);
  if (!dialog.open) {
    dialog.showModal();
    byId("viewer-close").focus();
  }
  await draw(pair);
}

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  leave();
});
dialog.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey) return;
  if (event.key === "ArrowLeft") step("back");
  if (event.key === "ArrowRight") step("forward");
});
dialog.addEventListener("pointerdown", (event) => event.target === dialog && leave());
