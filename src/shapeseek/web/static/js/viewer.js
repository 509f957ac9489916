// The 3D viewer: one model, or two side by side. The address opens it, and holds its mode.

import * as api from "./api.js";
import * as cards from "./cards.js";
import { byId, fill, h, icon, spinner, toast, tool } from "./dom.js";
import * as format from "./format.js";
import { changed, go, route, VIEWER_CLOSED } from "./router.js";
import { update } from "./update.js";

const MODES = {
  laid: "Scan on model",
  stored: "As stored",
  aligned: "Aligned",
  differences: "Differences",
};
const RECENT_KEPT = 6;

const dialog = byId("viewer");
const scene = h("div.scene", {});
const [top, panes, bottom] = [h("header.line", {}), h("div.panes", {}), h("footer", {})];
fill(dialog, top, fill(scene, panes), bottom);

const recent = new Map(); // so that stepping through matches reads the query only once
let stage = null;
let showing = null; // the AbortController of what is on the stage
let neighbours = {};
let cameFromPage = false;

async function fetchOnce(path, options) {
  const key = `${path} ${options.query?.part}`;
  const answer = recent.get(key) ?? (await api.json(path, options));
  recent.delete(key);
  recent.set(key, answer);
  if (recent.size > RECENT_KEPT) recent.delete(recent.keys().next().value);
  return answer;
}

// An uploaded query has `files` in place of an id, and is sent again.
const geometryOf = ({ id, files, part }, signal) =>
  fetchOnce(files ? "geometry" : `models/${id}/geometry`, {
    files,
    signal,
    query: { part: part?.number },
  });

function differenceOf({ id, files }, second, signal) {
  const path = `models/${second.id}/difference${files ? "" : `/${id}`}`;
  return fetchOnce(path, { files, signal });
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

const factsOf = (subject) =>
  [
    format.size(subject),
    format.detail(subject),
    subject.part?.count && cards.partText(subject.part),
  ]
    .filter(Boolean)
    .join(" · ");

function pane(subject, label) {
  const area = h("div.area", {}, spinner("Loading"));
  const caption = h(
    "figcaption",
    {},
    h("div.line", {}, label && cards.badge(label), h("span.name", {}, subject.name)),
    subject.dimensions && h("span.facts", {}, factsOf(subject)),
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
    isMixed ? difference.description : cards.relationBadge(difference),
    h(
      "span.facts",
      {},
      `Largest distance ${length(deviation)}${isMixed ? "" : `, tolerance ${length(tolerance)}`}.`,
      changes.length > 0 && ` The second is shown ${changes.join(" and ")} to fit.`,
    ),
    mode === "differences" && h("span.legend", {}, "0", ramp, length(difference.full_scale)),
  ];
}

/** The modes that suit a pair, and the one that it is shown in. */
function modesOf({ first, second, against }) {
  // A part is shown in its whole, which is not what the query is like.
  if (!stage || !first?.dimensions || second.part) return { modes: [], mode: "stored" };
  const modes = Object.keys(MODES).filter((mode) => mode !== "laid" || second.fit);
  const usual = second.fit ? "laid" : against || second.relation ? "differences" : "stored";
  return { modes, mode: modes.find((mode) => mode === route().params.mode) ?? usual };
}

/** Each fills the panes, and gives the words for the footer. */
const DRAWERS = {
  async laid([scanPane, modelPane], signal) {
    const [scan, model] = await Promise.all(
      [scanPane, modelPane].map((one) => geometryOf(one.subject, signal)),
    );
    signal.throwIfAborted();
    const { share, error, transform } = modelPane.subject.fit;
    stage.show(scanPane.area, scan);
    stage.show(modelPane.area, model, { scan, transform });
    const rms = format.length(error, modelPane.subject.units);
    return h(
      "span.facts",
      {},
      `The scan is in orange: ${Math.round(100 * share)}% of it fits, ${rms} rms.`,
    );
  },
  aligned: (both, signal) => compare(both, signal, "aligned"),
  differences: (both, signal) => compare(both, signal, "differences"),
};

async function compare(both, signal, mode) {
  const difference = await differenceOf(both[0].subject, both[1].subject, signal);
  signal.throwIfAborted();
  [difference.first, difference.second].forEach((geometry, n) =>
    stage.show(both[n].area, mode === "differences" ? geometry : { ...geometry, colours: null }),
  );
  if (mode === "differences" && difference.place) stage.face(difference.place);
  return verdict(difference, mode);
}

function drawBottom({ modes, mode }, words) {
  const button = (key) => {
    const onclick = () => go(changed({ mode: key }), { replace: true });
    return h(
      "button",
      { id: `mode-${key}`, "aria-pressed": String(key === mode), onclick },
      MODES[key],
    );
  };
  update(
    bottom,
    modes.length > 0 &&
      h("div.segments", { role: "group", "aria-label": "Mode" }, modes.map(button)),
    h("div.verdict", { role: "status" }, words),
  );
  if (!dialog.contains(document.activeElement)) byId("viewer-close").focus();
}

async function draw(pair) {
  showing?.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { first, second, labels = [] } = pair;
  const choice = modesOf(pair);
  const both = [first, second].filter(Boolean).map((subject, n) => pane(subject, labels[n]));
  const hint = "Each model fills its view, whatever its size. Drag to turn, scroll to zoom.";
  stage?.clear();
  fill(
    panes,
    both.map(({ element }) => element),
  );
  drawBottom(choice, choice.mode === "stored" && stage && h("span.facts", {}, hint));
  if (choice.mode !== "stored") {
    try {
      drawBottom(choice, await DRAWERS[choice.mode](both, signal));
      return both.forEach(({ area }) => fill(area));
    } catch (error) {
      if (signal.aborted) return;
      drawBottom(choice, h("span.bad", {}, `Not compared: ${error.message}`));
    }
  }
  await Promise.all(both.map((one) => showAsStored(one, signal)));
}

function step(direction) {
  if (!neighbours[direction]) return;
  const { second, against } = neighbours[direction];
  go(changed({ view: second.id, part: second.part?.number, against }), { replace: true });
}

function drawTop({ first, second }, position, total) {
  const stepper = (direction, label) =>
    tool(direction, label, {
      id: `viewer-${direction}`,
      "aria-disabled": String(!neighbours[direction]),
      onclick: () => step(direction),
    });
  update(
    top,
    h("h2", {}, first ? "Compare" : "3D view"),
    second.score != null && cards.badge(`Score ${second.score.toFixed(2)}`, "accent"),
    h("span.spacer", {}),
    stage &&
      h(
        "button.button.small",
        { id: "tip", onclick: () => stage.tip(), title: "Change which axis points up" },
        icon("refresh"),
        h("span.wide-only", {}, "Up axis"),
      ),
    position >= 0 && [
      stepper("back", "Previous"),
      h("span.facts", {}, `${position + 1} / ${total}`),
      stepper("forward", "Next"),
    ],
    tool("close", "Close", { id: "viewer-close", onclick: leave }),
  );
}

/** Closing goes back where it can, so that Back does not open the viewer again. */
function leave() {
  if (cameFromPage) history.back();
  else go(changed(VIEWER_CLOSED), { replace: true });
}

export function closeViewer() {
  showing?.abort();
  stage?.dispose();
  stage = null;
  recent.clear();
  dialog.close();
}

/** Show what the address names. `pairs` are those of the page below, to step through. */
export async function openViewer(pairs, { fromPage }) {
  const opened = location.hash;
  const { view, against, part } = route().params;
  const position = pairs.findIndex(
    ({ second }) => String(second.id) === view && second.part?.number.toString() === part,
  );
  const model = (id) => id && api.json(`models/${encodeURIComponent(id)}`);
  let pair;
  try {
    pair = pairs[position] ?? {
      first: await model(against),
      second: { ...(await model(view)), part: part && { number: part } },
    };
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
