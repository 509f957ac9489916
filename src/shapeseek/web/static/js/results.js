// The results of a search, by a model of the library or by uploaded files.

import * as api from "./api.js";
import { noModels, nothingPassesFilters } from "./browse.js";
import * as cards from "./cards.js";
import { fill, h, icon, notice } from "./dom.js";
import * as format from "./format.js";
import { changed, filters, go, route } from "./router.js";
import { chooseFiles, uploadedFiles } from "./uploads.js";

const STEP = 48;
const MOST = 960;
const ANSWERS_KEPT = 20;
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

const partText = ({ count, name, number }) => `Holds ${count} × ${name || `part ${number}`}`;

const fitText = ({ fit, is_close }) =>
  `${is_close ? "" : "Only roughly: "}${Math.round(100 * fit.share)}% fits`;

function matchCard(match) {
  const meter = h("span.meter", {}, h("span", {}));
  meter.firstChild.style.width = `${100 * match.score}%`;
  return h(
    "article.card.match",
    {},
    h(
      "a.face",
      { href: changed({ view: match.id }), title: "Compare in 3D" },
      cards.thumbnail(match),
      cards.nameText(match),
      h("span.facts", {}, format.size(match.part ?? match)),
      match.part && h("span.facts", {}, partText(match.part)),
      match.fit && h("span.facts", {}, fitText(match)),
    ),
    h("span.corner.left", {}, match.relation && cards.relationBadge(match)),
    cards.folderText(match),
    h(
      "div.line",
      {},
      h("span.score", { title: "Similarity, from 0 to 1" }, match.score.toFixed(2)),
      meter,
      cards.copyTool(match),
      cards.downloadTool(match),
      cards.similarTool(match),
    ),
    match.twins.length > 0 && twinList(match.twins),
  );
}

function queryPanel(query, sameSize) {
  const { model, previews, dimensions } = query;
  const pictures = model
    ? cards.thumbnail(model)
    : previews.map((src) => h("span.thumbnail", {}, h("img", { src, alt: "" })));
  const toggle = h("input", {
    type: "checkbox",
    id: "same-size",
    checked: sameSize,
    onchange: () => go(changed({ same_size: sameSize ? null : 1 })),
  });
  const facts = dimensions
    ? `${format.size(query)} · ${format.detail(query)}`
    : `${format.plural(previews.length, "picture")}. More angles give better matches.`;
  return h(
    "section.query.panel",
    { "aria-label": "Query" },
    h("div.pictures", {}, pictures),
    h(
      "div.about",
      {},
      h("span.eyebrow", {}, "Models like"),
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
      dimensions && h("label.switch", {}, toggle, "Same size only"),
      model && h("a.button", { href: changed({ view: model.id }) }, icon("cube"), "View in 3D"),
    ),
  );
}

function section(title, subtitle, matches) {
  if (!matches.length) return null;
  return h(
    "section.matches",
    {},
    h("h2", {}, title, h("span.muted", {}, subtitle)),
    h("div.cards", { onkeydown: cards.moveWithArrows }, matches.map(matchCard)),
  );
}

/** Returns what the viewer compares: the query, and the matches in the order shown. */
export async function resultsPage(main, { library, signal }) {
  const { page, id, params } = route();
  const files = page === "upload" ? uploadedFiles(id) : undefined;
  if (page === "upload" && !files) {
    const text = "Uploads are not kept, so only the tab that made this search could show it.";
    const again = h("button.button.primary", { onclick: chooseFiles }, "Choose the file again");
    fill(main, notice("upload", "This search has ended", text, again));
    return;
  }
  if (!library.models) return void fill(main, noModels());

  const k = Math.min(Number(params.k) || STEP, MOST);
  const query = { ...filters(), k, same_size: params.same_size };
  const path = files ? "search" : `models/${encodeURIComponent(id)}/similar`;
  const answer = await search(path, { query, files, signal }, JSON.stringify([page, id, query]));

  // The panel already shows a query from the library, but its identical files are results.
  const matches = fold(answer.matches.filter((match) => !match.is_query));
  const close = matches.filter((match) => match.is_close);
  const further = matches.filter((match) => !match.is_close);
  const hasMore = answer.matches.length >= k && k < MOST;
  const isNarrowed = params.same_size || Object.keys(filters()).length > 0;
  const showMore = () => go(changed({ k: Math.min(2 * k, MOST) }), { replace: true });
  document.title = `Like ${answer.query.name} · shapeseek`;
  fill(
    main,
    queryPanel(answer.query, Boolean(params.same_size)),
    section("Close matches", format.count(close.length), close),
    close.length
      ? section("Further away", "", further)
      : section("No close match", "These are the nearest.", further),
    !matches.length &&
      (isNarrowed
        ? nothingPassesFilters()
        : notice("search", "No matches", "The library holds no other model.")),
    hasMore &&
      h("div.more", {}, h("button.button", { id: "more", onclick: showMore }, "Show more")),
  );
  const first = answer.query.model ?? { ...answer.query, files };
  return [...close, ...further].map((second) => ({ first, second, labels: ["Query", "Match"] }));
}
