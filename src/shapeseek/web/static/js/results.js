// The results of a search, by a model of the library or by uploaded files.

import * as api from "./api.js";
import { noModels, nothingPassesFilters } from "./browse.js";
import * as cards from "./cards.js";
import { crop } from "./crop.js";
import { h, icon, notice, tool } from "./dom.js";
import { uncheckedList } from "./failures.js";
import * as format from "./format.js";
import { partsTab, usedTab } from "./parts.js";
import { changed, filters, go, route } from "./router.js";
import { searchBy, searchHasEnded, uploadedFiles } from "./uploads.js";

const STEP = 48;
const MOST = 960;
const ANSWERS_KEPT = 20;
const OTHER_TABS = new Map(Object.entries({ used: usedTab, parts: partsTab }));
const answers = new Map(); // so that Back need not upload and search again

export const forgetAnswers = () => answers.clear();

async function search(path, options, key) {
  if (!answers.has(key)) answers.set(key, await api.json(path, options));
  if (answers.size > ANSWERS_KEPT) answers.delete(answers.keys().next().value);
  return answers.get(key);
}

/** Byte-identical files become one result, which lists the others as `twins`. */
function fold(matches) {
  const byContent = Map.groupBy(matches, (match) => match.identical_to ?? match.path);
  return [...byContent.values()].map(([first, ...twins]) => ({ ...first, twins }));
}

const twinList = (twins) =>
  h(
    "details.twins",
    {},
    h("summary", {}, format.plural(twins.length, "identical file")),
    twins.map((twin) => h("div.line", {}, cards.pathText(twin.path), cards.copyTool(twin))),
  );

const fitText = ({ fit, is_close }) =>
  `${is_close ? "" : "Only roughly: "}${Math.round(100 * fit.share)}% fits`;

const likeText = ({ name, number }) => `Like ${name || `part ${number}`} in it`;

const slipText = (scale) =>
  `Same size only if the query is scaled ×${scale < 1 ? `1/${+(1 / scale).toFixed(1)}` : scale}`;

const EVIDENCE = {
  copy: "Proved to be a copy",
  part: "Proved to share a part",
  near: "Aligned and measured",
  length: "The same section and ends",
  fit: "One was laid on the other",
  looks: "By its looks alone",
};

function matchCard(match) {
  const { part, fit, difference, evidence, assumed_scale: slip, also, twins } = match;
  const meter = h("span.meter", {}, h("span", {}));
  meter.firstChild.style.width = `${100 * match.score}%`;
  return cards.viewCard(
    match,
    [
      part && (evidence === "part" ? cards.partText(part) : likeText(part)),
      evidence === "fit" && (fit ? fitText(match) : "A scan of it"),
      evidence === "near" ? `Near copy: ${difference}` : difference,
      slip && slipText(slip),
    ],
    h("span.corner.left", {}, match.relation && cards.relationBadge(match)),
    cards.folderText(match),
    h(
      "div.line",
      {},
      h("span.score", { title: EVIDENCE[evidence] }, match.score.toFixed(2)),
      meter,
      cards.copyTool(match),
      cards.downloadTool(match),
      cards.similarTool(match),
    ),
    also.map(otherFormat),
    twins.length > 0 && twinList(twins),
  );
}

const otherFormat = (file) =>
  h(
    "div.line.also",
    { title: file.path },
    h("span.spacer", {}, `Also as ${file.format.toUpperCase()}`),
    cards.copyTool(file),
    cards.downloadTool(file),
  );

function preview(src, n, { kind }, files) {
  async function onclick() {
    const cropped = await crop(files[n]);
    if (cropped) searchBy(files.with(n, cropped));
  }
  const cropTool = kind === "pictures" && tool("crop", "Crop to the object", { onclick });
  return h("span.thumbnail", {}, h("img", { src, alt: "" }), cropTool);
}

function queryPanel(query, files) {
  const { model, previews, dimensions } = query;
  const { same_size: sameSize, tab } = route().params;
  const toggle = h("input", {
    type: "checkbox",
    id: "same-size",
    checked: Boolean(sameSize),
    onchange: () => go(changed({ same_size: sameSize ? null : 1 })),
  });
  const facts = dimensions
    ? `${format.size(query)} · ${format.detail(query)}`
    : `${format.plural(previews.length, "picture")}. Crop to the object, or add angles, for better matches.`;
  const pictures = previews.map((src, n) => preview(src, n, query, files));
  return h(
    "section.query.panel",
    { "aria-label": "Query" },
    h("div.pictures", {}, model ? cards.thumbnail(model) : pictures),
    h(
      "div.about",
      {},
      h("h1", {}, query.name),
      h("p.muted", {}, facts),
      model &&
        h(
          "div.line",
          {},
          cards.pathText(model.path),
          cards.copyTool(model),
          cards.downloadTool(model),
        ),
    ),
    h(
      "div.actions",
      {},
      dimensions && !tab && h("label.switch", {}, toggle, "Same size only"),
      model &&
        h("a.button", { id: "view", href: cards.viewAddress(model) }, icon("cube"), "View in 3D"),
    ),
  );
}

function tabs({ kind, model }) {
  const link = (tab, text) => {
    const isChosen = tab === route().params.tab;
    return h(
      "a",
      { id: `tab-${tab}`, href: changed({ tab }), "aria-current": isChosen && "page" },
      text,
    );
  };
  const links = [
    link(undefined, "Similar"),
    link("used", "Used in"),
    model && link("parts", "Parts"),
  ];
  return kind === "mesh" && h("nav.segments.tabs", { "aria-label": "About this model" }, links);
}

function similarTab(answer, files, k) {
  // The panel already shows a query from the library, but its identical files are results.
  const matches = fold(answer.matches.filter((match) => !match.is_query));
  const close = matches.filter((match) => match.is_close);
  const further = matches.filter((match) => !match.is_close);
  const found = answer.matches.flatMap((match) => [match, ...match.also]).length;
  const isNarrowed = route().params.same_size || Object.keys(filters()).length > 0;
  const showMore = () => go(changed({ k: Math.min(2 * k, MOST) }), { replace: true });
  const content = [
    uncheckedList(answer.unchecked, answer.unchecked.length),
    cards.cardSection("Close matches", format.count(close.length), close.map(matchCard)),
    close.length
      ? cards.cardSection("Further away", "", further.map(matchCard))
      : cards.cardSection("No close match", "These are the nearest.", further.map(matchCard)),
    !matches.length &&
      (isNarrowed
        ? nothingPassesFilters()
        : notice("search", "No matches", "The library holds no other model.")),
    found >= k &&
      k < MOST &&
      h("div.more", {}, h("button.button", { id: "more", onclick: showMore }, "Show more")),
  ];
  const first = answer.query.model ?? { ...answer.query, files };
  const pairs = [...close, ...further].map((second) => ({
    first,
    second,
    labels: ["Query", "Match"],
  }));
  return { content, pairs };
}

/** Returns what the viewer steps through, in the order shown. */
export async function resultsPage({ library, signal, show }) {
  const { page, id, params } = route();
  const files = page === "upload" ? uploadedFiles(id) : undefined;
  if (page === "upload" && !files) return show(searchHasEnded());
  if (!library.models) return show(noModels(library));

  const k = Math.min(Number(params.k) || STEP, MOST);
  const query = { ...filters(), k, same_size: params.same_size, fold: true };
  const own = `models/${encodeURIComponent(id)}`;
  const otherTab = OTHER_TABS.get(params.tab);
  let answer;
  try {
    if (otherTab && !files) {
      const model = await api.json(own, { signal });
      answer = { query: { ...model, model, previews: [] } };
    } else {
      const key = JSON.stringify([page, id, query]);
      answer = await search(files ? "search" : `${own}/similar`, { query, files, signal }, key);
    }
  } catch (error) {
    if (error.isSeveral) return go(`#/check/${id}`, { replace: true });
    throw error;
  }
  const { content, pairs } = otherTab
    ? await otherTab({ model: answer.query.model, files }, signal)
    : similarTab(answer, files, k);
  await show(queryPanel(answer.query, files), tabs(answer.query), content);
  document.title = `${answer.query.name} · shapeseek`;
  return pairs;
}
