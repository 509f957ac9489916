// The links to the pages, and the filters. They are drawn from the address and from what is loaded.

import * as api from "./api.js";
import { byId, h, icon } from "./dom.js";
import * as format from "./format.js";
import { changed, filters, go, route } from "./router.js";
import { update } from "./update.js";

const FILTERED_PAGES = ["library", "find", "similar", "upload"];
const FOLDERS_AT_FIRST = 40;
const unfolded = new Set(); // ids of the folders whose long lists were asked for
let loaded = null; // {library, formats, subfolders: folder id -> folders}
let loads = 0;

/** The ids from the top down to this one. Each starts with its parent's. */
const lineage = (id = "") =>
  id ? id.split(".").map((_, n, ids) => ids.slice(0, n + 1).join(".")) : [];

/** The folder that the address has chosen, if any. */
export async function chosenFolder(library) {
  const { folder } = filters();
  const parent = lineage(folder).at(-2);
  const siblings = parent
    ? await api.json(`folders/${encodeURIComponent(parent)}`)
    : library.folders;
  return siblings.find(({ id }) => id === folder);
}

/** Fetch the counts and folders for this address. */
export async function loadSidebar(library) {
  const load = ++loads;
  const { format: _, ...others } = filters();
  const subfolders = new Map([["", library.folders]]);
  async function open(id) {
    const folders = await api.json(`folders/${encodeURIComponent(id)}`).catch(() => []);
    subfolders.set(id, folders);
    if (folders.length === 1 && !chosen.includes(folders[0].id)) await open(folders[0].id);
  }
  const chosen = lineage(others.folder);
  const only = library.folders.length === 1 ? [library.folders[0].id] : [];
  const [formats] = await Promise.all([
    api.json("formats", { query: others }).catch(() => ({})),
    ...[...new Set([...only, ...chosen])].map(open),
  ]);
  if (load !== loads) return;
  loaded = { library, formats, subfolders };
  drawSidebar();
}

const item = (attributes, symbol, text, tally) =>
  h(
    "a.item",
    attributes,
    icon(symbol),
    h("span.name", {}, text),
    tally > 0 && h("span.tally", {}, format.count(tally)),
  );

function branch(folder) {
  const isChosen = folder.id === filters().folder;
  const attributes = {
    id: `folder-${folder.id}`,
    href: changed({ folder: isChosen ? lineage(folder.id).at(-2) : folder.id }),
    title: folder.path,
    "aria-current": isChosen && "true",
  };
  return h(
    "li",
    { "data-key": folder.id },
    item(attributes, "folder", folder.name, folder.models),
    folder.reachable === false &&
      h("p.away", {}, "Out of reach. You can still browse and search it."),
    loaded.subfolders.has(folder.id) && folderList(folder.id),
  );
}

function folderList(parent) {
  const folders = loaded.subfolders.get(parent);
  const isWhole = unfolded.has(parent) || folders.some(({ id }) => loaded.subfolders.has(id));
  const shown = isWhole ? folders : folders.slice(0, FOLDERS_AT_FIRST);
  const rest = folders.length - shown.length;
  function onclick() {
    unfolded.add(parent);
    drawSidebar();
    byId(`folder-${folders[shown.length].id}`).focus();
  }
  const more = h("li", {}, h("button.item", { onclick }, `${format.count(rest)} more`));
  return h("ul.tree", {}, shown.map(branch), rest > 0 && more);
}

function formatChip(name) {
  const isChosen = filters().format === name;
  const href = changed({ format: isChosen ? null : name });
  const attributes = { id: `format-${name}`, href, "aria-current": isChosen && "true" };
  const tally = h("span.tally", {}, format.count(loaded.formats[name] ?? 0));
  return h("a.chip", attributes, name.toUpperCase(), tally);
}

function field(key, label, attributes) {
  const onchange = ({ target }) => target.reportValidity() && go(changed({ [key]: target.value }));
  return h("input", {
    id: key,
    value: filters()[key],
    "aria-label": label,
    onchange,
    ...attributes,
  });
}

const sizeField = (key, placeholder) =>
  field(key, `${placeholder} size`, { type: "number", min: 0, step: "any", placeholder });

const group = (title, ...content) => h("section", {}, h("h2.eyebrow", {}, title), content);

export function drawSidebar() {
  if (!loaded) return;
  const { library } = loaded;
  const { page } = route();
  const link = (name, path) => ({
    id: `page-${name}`,
    href: `#${path}`,
    "aria-current": page === name && "page",
  });
  update(
    byId("pages"),
    item(link("library", "/"), "grid", "Library", library.models),
    item(link("duplicates", "/duplicates"), "copies", "Duplicates"),
    item(link("failures", "/failures"), "alert", "Failed files", library.failed),
  );
  const stale = `After an upgrade, ${format.plural(library.stale, "file")} cannot be found until you refresh the library.`;
  update(
    byId("filters"),
    library.stale > 0 && h("p.away", {}, stale),
    FILTERED_PAGES.includes(page) &&
      library.models > 0 && [
        group("Format", h("div.chips", {}, Object.keys(library.formats).map(formatChip))),
        group(
          "Longest side",
          h("div.line", {}, sizeField("min_size", "Least"), "–", sizeField("max_size", "Most")),
        ),
        group(
          "About this size",
          h(
            "div.line",
            {},
            field("dimensions", "Three dimensions", { placeholder: "40 x 20 x 5" }),
          ),
        ),
        group("Folders", folderList("")),
      ],
  );
}
