// The refresh button, and the progress of a background job.

import * as api from "./api.js";
import { byId, fill, h, icon, toast } from "./dom.js";
import * as format from "./format.js";

/** A bar with a Stop button. `update(job)` redraws it in place, so the button keeps its focus. */
export function progressBar(onStop) {
  const [phase, counts, bar] = [
    h("strong", {}),
    h("span.muted", {}),
    h("progress", { "aria-label": "Progress" }),
  ];
  const stop = h(
    "button.button.small",
    { onclick: () => onStop().catch((error) => toast(error.message)) },
    "Stop",
  );
  const element = h("div.progress", {}, h("div.line", {}, phase, stop), bar, counts);
  function update({ phase: name, done, total, seconds_left: left }) {
    phase.textContent = name;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    const share = total
      ? `${format.count(done)} of ${format.count(total)}`
      : done
        ? format.count(done)
        : "";
    counts.textContent = left ? `${share} · ${format.duration(left)} left` : share;
  }
  return { element, update };
}

function outcome({ state, error, report }) {
  if (state === "failed") return h("p.bad", { role: "alert" }, error);
  if (state === "stopped")
    return h("p.muted", { role: "status" }, "Stopped. What was done is kept.");
  if (!report) return null;
  const changes = ["added", "updated", "moved", "removed", "failed"]
    .filter((key) => report[key])
    .map((key) => `${format.count(report[key])} ${key}`);
  const away = report.unreachable.length;
  if (away) changes.push(`${format.plural(away, "folder")} out of reach`);
  return h("p.muted", { role: "status" }, changes.join(", ") || "Everything is up to date.");
}

let isWatching = false;

/** Show the server's indexing run, if there is one, until it ends. */
export async function watchIndexing({ started = false } = {}) {
  if (isWatching) return;
  isWatching = true;
  const panel = byId("indexing");
  const progress = progressBar(() => api.json("index", { method: "DELETE" }));
  let ran = started;
  const job = await api
    .follow("index", {}, (job) => {
      if (job.state !== "running") return;
      ran = true;
      if (!progress.element.isConnected) fill(panel, progress.element);
      progress.update(job);
    })
    .catch((error) => ({ state: "failed", error: error.message }));
  isWatching = false;
  const refresh = h(
    "button.button",
    { onclick: () => startIndexing() },
    icon("refresh"),
    "Refresh library",
  );
  fill(panel, ran && outcome(job), refresh);
  if (ran) dispatchEvent(new Event("shapeseek:indexed"));
}

export async function startIndexing(query) {
  try {
    await api.json("index", { method: "POST", query });
  } catch (error) {
    return toast(error.message);
  }
  await watchIndexing({ started: true });
}
