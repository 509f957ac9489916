// The address is the page's state: #/PAGE/ID?PARAMETERS. Links, reloads and Back follow from that.

const FILTERS = ["folder", "format", "min_size", "max_size", "dimensions"];
export const VIEWER_CLOSED = { view: null, against: null, part: null, mode: null };

export function route() {
  const [path, query] = location.hash.slice(1).split("?");
  const [, page, id] = path.split("/");
  return { page: page || "library", id, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function address(path, params = {}) {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
  return `#${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** The current address with some parameters changed; null removes one. */
export function changed(params) {
  const path = location.hash.slice(1).split("?")[0] || "/";
  return address(path, { ...route().params, ...params });
}

export function filters() {
  const { params } = route();
  return Object.fromEntries(FILTERS.filter((key) => params[key]).map((key) => [key, params[key]]));
}

export const unfiltered = () =>
  changed(Object.fromEntries([...FILTERS, "same_size"].map((key) => [key, null])));

const listeners = [];
let lastHash;

function tell() {
  if (location.hash === lastHash) return;
  lastHash = location.hash;
  for (const listener of listeners) listener();
}

addEventListener("hashchange", tell);

export function onRoute(listener) {
  lastHash = location.hash;
  listeners.push(listener);
}

/** Listeners hear of it at once, so that a link which is being clicked is already up to date. */
export function go(target, { replace = false } = {}) {
  if (replace) location.replace(target);
  else location.assign(target);
  tell();
}
