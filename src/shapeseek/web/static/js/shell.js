// What surrounds every page: the top bar, the links to the pages, and the filters.

import * as api from "./api.js";
import { byId, fill, h, icon, toast, tool } from "./dom.js";
import * as format from "./format.js";
import { address, changed, filters, go, route } from "./router.js";
import { chooseFiles } from "./uploads.js";

const THEME_KEY = "shapeseek.theme";
const FILTERED_PAGES = ["library", "similar", "upload"];
const FOLDERS_AT_FIRST = 40;
const subfolders = new Map(); // folder id -> promise of its subfolders

export const forgetFolders = () => subfolders.clear();

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
}

function switchTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(THEME_KEY) ?? systemTheme) === "dark" ? "light" : "dark";
  if (next === systemTheme) localStorage.removeItem(THEME_KEY);
  else localStorage.setItem(THEME_KEY, next);
  applyTheme();
}

const showSidebar = (isShown) => byId("app").classList.toggle("sidebar-shown", isShown);

export function mountBar() {
  let timer;
  function filterByName() {
    const { page, params } = route();
    const target =
      page === "library" ? changed({ name: name.value }) : address("/", { name: name.value });
    // One step of the history for a whole word, not one for each letter.
    go(target, { replace: Boolean(params.name) });
  }
  const name = h("input", {
    id: "name",
    type: "search",
    placeholder: "Find by name",
    "aria-label": "Find by name",
    autocomplete: "off",
    oninput: () => {
      clearTimeout(timer);
      timer = setTimeout(filterByName, 250);
    },
  });
  const openMenu = () => {
    showSidebar(true);
    byId("sidebar").querySelector("a").focus();
  };
  fill(
    byId("bar"),
    tool("menu", "Menu and filters", { id: "menu", onclick: openMenu }),
    h("label.search", {}, icon("search"), name, h("kbd", {}, "/")),
    h("span.spacer", {}),
    tool("theme", "Switch between light and dark", { onclick: switchTheme }),
    h(
      "button.button.primary",
      {
        onclick: chooseFiles,
        "aria-label": "Search by file",
        title: "A model, a scan, or pictures. You can also drop or paste.",
      },
      icon("upload"),
      h("span.wide-only", {}, "Search by file"),
    ),
  );
  byId("shade").addEventListener("click", () => showSidebar(false));
  byId("pages").addEventListener("click", () => showSidebar(false));
  byId("skip").addEventListener("click", () => byId("main").focus());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") showSidebar(false);
    if (event.key !== "/" || event.target.closest("input, dialog")) return;
    event.preventDefault();
    name.focus();
  });
}

const item = (attributes, symbol, text, tally) =>
  h(
    "a.item",
    attributes,
    icon(symbol),
    h("span.name", {}, text),
    tally > 0 && h("span.tally", {}, format.count(tally)),
  );

/** Folders as a tree that is open along the way to the chosen one. An id starts with its parent's. */
function folderList(folders, chosen = "") {
  const isOpen = (folder) => folders.length === 1 || `${chosen}.`.startsWith(`${folder.id}.`);
  function branch(folder) {
    const isChosen = folder.id === chosen;
    const parent = folder.id.split(".").slice(0, -1).join(".");
    const attributes = {
      id: `folder-${folder.id}`,
      href: changed({ folder: isChosen ? parent : folder.id }),
      title: folder.path,
      "aria-current": isChosen && "true",
    };
    const element = h("li", {}, item(attributes, "folder", folder.name, folder.models));
    if (folder.reachable === false)
      element.append(h("p.away", {}, "Out of reach. You can still browse and search it."));
    if (isOpen(folder)) {
      if (!subfolders.has(folder.id)) subfolders.set(folder.id, api.json(`folders/${folder.id}`));
      subfolders.get(folder.id).then(
        (inner) => element.append(folderList(inner, chosen)),
        (error) => subfolders.delete(folder.id) && toast(error.message),
      );
    }
    return element;
  }
  const shown = folders.some(isOpen) ? folders : folders.slice(0, FOLDERS_AT_FIRST);
  const rest = folders.slice(shown.length);
  const showRest = () => more.replaceWith(...rest.map(branch));
  const more = h(
    "li",
    {},
    h("button.item", { onclick: showRest }, `${format.count(rest.length)} more`),
  );
  return h("ul.tree", {}, shown.map(branch), rest.length > 0 && more);
}

function formatChip([name, models]) {
  const isChosen = filters().format === name;
  const href = changed({ format: isChosen ? null : name });
  const attributes = { id: `format-${name}`, href, "aria-current": isChosen && "true" };
  return h("a.chip", attributes, name.toUpperCase(), h("span.tally", {}, format.count(models)));
}

function sizeField(key, label) {
  // The change comes before Tab has moved the focus; wait, so that the redraw can restore it.
  const onchange = ({ target }) =>
    target.reportValidity() && setTimeout(() => go(changed({ [key]: target.value })));
  const attributes = { id: key, type: "number", min: 0, step: "any", placeholder: label, onchange };
  return h("input", { ...attributes, value: filters()[key], "aria-label": `${label} size` });
}

export function drawShell(library) {
  const { page, params } = route();
  const link = (name, path) => ({
    id: `page-${name}`,
    href: `#${path}`,
    "aria-current": page === name && "page",
  });
  fill(
    byId("pages"),
    item(link("library", "/"), "grid", "Library", library.models),
    item(link("duplicates", "/duplicates"), "copies", "Duplicates"),
    item(link("failures", "/failures"), "alert", "Failed files", library.failed),
  );
  if (document.activeElement !== byId("name") || !params.name)
    byId("name").value = params.name ?? "";

  const group = (title, ...content) => h("section", {}, h("h2.eyebrow", {}, title), content);
  fill(
    byId("filters"),
    library.stale > 0 &&
      h(
        "p.away",
        {},
        `After an upgrade, ${format.plural(library.stale, "file")} cannot be found until you refresh the library.`,
      ),
    FILTERED_PAGES.includes(page) &&
      library.models > 0 && [
        group("Format", h("div.chips", {}, Object.entries(library.formats).map(formatChip))),
        group(
          "Longest side",
          h("div.line", {}, sizeField("min_size", "Least"), "–", sizeField("max_size", "Most")),
        ),
        group("Folders", folderList(library.folders, params.folder)),
      ],
  );
}
