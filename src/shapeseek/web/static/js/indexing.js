// The state of indexing, which the server is asked for all the time, and its corner of the sidebar.

import * as api from "./api.js";
import { byId, h, icon, toast } from "./dom.js";
import * as format from "./format.js";
import { update } from "./update.js";

const [BUSY_PAUSE, IDLE_PAUSE] = [700, 2000];
const MOST_UNREACHABLE = 3;
let job = { state: "idle" };
let onChange, timer;
let isAskedFor = false; // by a click in this tab, which is owed an answer

const progress = ({ done, total }, attributes) =>
  h("progress", { max: total || null, value: total ? done : null, ...attributes });

/** A job's bar, with a Stop button. */
export function progressBar(state, stop) {
  const { phase, done, total, seconds_left: left } = state;
  const counts = [done, total].filter((_, n) => total || (!n && done)).map(format.count);
  const onclick = () => stop().catch((error) => toast(error.message));
  return h(
    "div.progress",
    {},
    h("div.line", {}, h("strong", {}, phase), h("button.button.small", { onclick }, "Stop")),
    progress(state, { "aria-label": "Progress" }),
    h("span.muted", {}, counts.join(" of "), left ? ` · ${format.duration(left)} left` : ""),
  );
}

function outcomeText({ state, error, report }) {
  if (state === "failed") return error;
  if (state === "stopped") return "Stopped. What was done is kept.";
  if (!report) return "";
  const changes = ["added", "updated", "moved", "removed"]
    .filter((key) => report[key])
    .map((key) => `${format.count(report[key])} ${key}`);
  const failed = report.failed ? ` ${format.plural(report.failed, "file")} cannot be read.` : "";
  const online = report.online_only
    ? ` ${format.plural(report.online_only, "file")} left online only.`
    : "";
  return `${changes.join(", ") || "Nothing has changed"}.${failed}${online}`;
}

const unreachableNote = ({ name, path, reason, kept }) =>
  h(
    "p.away",
    { title: path },
    h("strong", {}, name || path),
    ` is out of reach: ${reason}. `,
    kept ? `Its ${format.plural(kept, "model")} can still be found. ` : "",
    "Connect it and refresh, or forget it with shapeseek remove.",
  );

function draw() {
  const isRunning = job.state === "running";
  const unreachable = job.report?.unreachable ?? [];
  const more = unreachable.length - MOST_UNREACHABLE;
  update(
    byId("indexing"),
    isRunning && progressBar(job, () => api.json("index", { method: "DELETE" })),
    unreachable.slice(0, MOST_UNREACHABLE).map(unreachableNote),
    more > 0 && h("p.away", {}, `${format.plural(more, "more folder")} too.`),
    h(job.error ? "p.bad" : "p.muted", { role: "status" }, outcomeText(job)),
    // It stays during a run, and so does the keyboard's focus on it.
    h(
      "button.button",
      { id: "refresh", "aria-disabled": String(isRunning), onclick: () => startIndexing() },
      icon("refresh"),
      "Refresh library",
    ),
  );
  // Where the sidebar is hidden, this line is all that shows of a run.
  update(byId("activity"), isRunning && progress(job, { "aria-hidden": "true" }));
}

function take(latest) {
  const before = job;
  job = latest;
  draw();
  const isRunning = job.state === "running";
  const hasEnded = !isRunning && (before.state === "running" || before.run < job.run);
  if (hasEnded && isAskedFor && !byId("indexing").checkVisibility()) toast(outcomeText(job));
  isAskedFor &&= isRunning;
  const hasChanged = before.library_version && before.library_version !== job.library_version;
  if (hasEnded || hasChanged) onChange({ isRunning });
  clearTimeout(timer);
  timer = setTimeout(look, isRunning ? BUSY_PAUSE : IDLE_PAUSE);
}

async function look() {
  const latest = !document.hidden && (await api.json("index").catch(() => null));
  // An answer may have been on its way while this tab started a run.
  take(latest && !(latest.run < job.run && isAskedFor) ? latest : job);
}

/** `callback({isRunning})` is called whenever the library changes, whoever changed it. */
export function watchLibrary(first, callback) {
  onChange = callback;
  take(first);
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
}

export async function startIndexing(query) {
  try {
    const started = await api.json("index", { method: "POST", query });
    isAskedFor = true;
    take(started);
  } catch (error) {
    toast(error.message);
  }
}
