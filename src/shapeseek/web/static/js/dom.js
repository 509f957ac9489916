// Building elements. Strings only ever become text nodes, so a file name cannot become markup.

const ICONS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  back: "m15 5-7 7 7 7",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  copies: "M9 9h11v11H9zM15 5V4H4v11h1",
  copy: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  crop: "M7 2v15h15M2 7h15v15",
  cube: "m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  folder: "M3 6h6l2 2.5h10V19H3z",
  forward: "m9 5 7 7-7 7",
  grid: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  menu: "M4 7h16M4 12h16M4 17h16",
  refresh: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.5 15.5 20 20",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 15v5h14v-5",
};

export const byId = (id) => document.getElementById(id);

/** h("a.card.wide", {href, onclick}, ...children). False and null are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.handlers = {}; // so that `update` can hand them on
  for (const [name, value] of Object.entries(attributes)) {
    // A handler that returned false would cancel its event.
    if (name.startsWith("on"))
      element[name] = element.handlers[name] = (event) => void value(event);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export const nodesOf = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : new Text(child)));

export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  return fill(svg, path);
}

/** An icon that acts: a link when given `href`, else a button. */
export function tool(name, label, attributes) {
  const tag = attributes.href ? "a" : "button";
  return h(`${tag}.tool`, { title: label, "aria-label": label, ...attributes }, icon(name));
}

export const heading = (title, subtitle, ...actions) =>
  h(
    "header.heading",
    {},
    h("div", {}, h("h1", {}, title), h("p.muted", {}, subtitle)),
    h("div.actions", {}, actions),
  );

/** What stands in place of content that is empty or could not be had. */
export const notice = (symbol, title, text, ...actions) =>
  h(
    "div.notice",
    { role: symbol === "alert" ? "alert" : "status" },
    h(`span.symbol.${symbol}`, {}, icon(symbol)),
    h("h2", {}, title),
    h("p", {}, text),
    h("div.actions", {}, actions),
  );

export const spinner = (text) => h("div.waiting", { role: "status" }, h("span.spinner", {}), text);

let toastTimer;

export function toast(text) {
  const element = byId("toast");
  // An open dialog lies above everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 2000 + 50 * text.length);
}
