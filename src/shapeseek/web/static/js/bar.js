// The bar at the top: the box for words, and the buttons beside it.

import { byId, h, icon, tool } from "./dom.js";
import { address, filters, go, onRoute, route } from "./router.js";
import { switchTheme } from "./theme.js";
import { update } from "./update.js";
import { chooseFiles } from "./uploads.js";

const TYPING_PAUSE = 300;
let timer;

const showSidebar = (isShown) => byId("app").classList.toggle("sidebar-shown", isShown);

function find() {
  clearTimeout(timer);
  const words = byId("words").value;
  const target = words.trim() ? address("/find", { ...filters(), words }) : address("/", filters());
  // One step of the history for a whole phrase, not one for each letter.
  go(target, { replace: route().page === "find" && Boolean(words.trim()) });
}

function openMenu() {
  showSidebar(true);
  byId("sidebar").querySelector("a").focus();
}

function drawBar() {
  clearTimeout(timer);
  const box = h("input", {
    id: "words",
    type: "search",
    value: route().params.words ?? "",
    maxlength: 300,
    placeholder: "Find by words",
    "aria-label": "Find by words",
    autocomplete: "off",
    onkeydown: (event) => event.key === "Enter" && find(),
    oninput: () => {
      clearTimeout(timer);
      timer = setTimeout(find, TYPING_PAUSE);
    },
  });
  update(
    byId("bar"),
    tool("menu", "Menu and filters", { id: "menu", onclick: openMenu }),
    h("label.search", {}, icon("search"), box, h("kbd", {}, "/")),
    h("span.spacer", {}),
    tool("theme", "Switch between light and dark", { id: "theme", onclick: switchTheme }),
    h(
      "button.button.primary",
      {
        id: "choose",
        onclick: chooseFiles,
        "aria-label": "Search by file",
        title: "A model, a scan or pictures; or many models to check. You can also drop or paste.",
      },
      icon("upload"),
      h("span.wide-only", {}, "Search by file"),
    ),
  );
}

export function mountBar() {
  drawBar();
  onRoute(drawBar);
  byId("shade").addEventListener("click", () => showSidebar(false));
  byId("pages").addEventListener("click", () => showSidebar(false));
  byId("skip").addEventListener("click", () => byId("main").focus());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") showSidebar(false);
    if (event.key !== "/" || event.target.closest("input, dialog")) return;
    event.preventDefault();
    byId("words").focus();
  });
}
