// Groups of verified copies, with the evidence for each member.

import * as api from "./api.js";
import * as cards from "./cards.js";
import { h, heading, icon, notice, toast, tool } from "./dom.js";
import { uncheckedList } from "./failures.js";
import * as format from "./format.js";
import { progressBar } from "./indexing.js";
import { leftEmptyPage, pageOffset, pager } from "./pager.js";
import { changed, go, route } from "./router.js";

const LIMIT = 30;
const MEMBERS_AT_FIRST = 12;
const KINDS = { variants: "Scaled and mirrored too", near: "Near copies too" };
// Only a verified copy of the same size and hand may be called one.
const LABELS = { identical: "Copy", same: "Copy", near: "Near copy", supported: "On supports" };
let checked = null; // {library, kinds} of the last check that this tab started

function evidence(member, units) {
  if (member.relation === "identical") return "The same bytes";
  if (member.relation === "near") return `Not proved the same: ${member.description}`;
  if (member.identical_to) return `The same bytes as ${member.identical_to}`;
  const [deviation, tolerance] = [member.deviation, member.tolerance].map((value) =>
    format.length(value, units, member.tolerance),
  );
  return `Differs by at most ${deviation} (tolerance ${tolerance})`;
}

function memberRow(member, group) {
  const [reference] = group.members;
  const isReference = member === reference;
  const href = changed({ view: member.id, against: isReference ? null : reference.id });
  return h(
    "li.member",
    { "data-key": member.id },
    h("a", { href, tabindex: -1, "aria-hidden": "true" }, cards.thumbnail(member)),
    h(
      "div.about",
      {},
      cards.nameText(member),
      h("span.facts", {}, `${format.size(member)} · ${format.bytes(member.file_size)}`),
      cards.folderText(member),
    ),
    h(
      "div.evidence",
      {},
      member.relation === "near" ? cards.badge(LABELS.near, "warn") : cards.relationBadge(member),
      !member.reachable && cards.badge("Out of reach", "warn"),
      !isReference && h("span.facts", {}, evidence(member, group.units)),
    ),
    h(
      "div.line",
      {},
      tool("cube", isReference ? "View in 3D" : "Compare in 3D", { href, id: `view-${member.id}` }),
      cards.copyTool(member),
      cards.downloadTool(member),
    ),
  );
}

function groupPanel(group) {
  const { members, freeable_bytes: freeable } = group;
  const rows = (some) => some.map((member) => memberRow(member, group));
  const rest = members.slice(MEMBERS_AT_FIRST);
  const more = h(
    "details.rest",
    {},
    h("summary", {}, `${format.count(rest.length)} more`),
    h("ul.rows", {}, rows(rest)),
  );
  return h(
    "section.group.panel",
    { "data-key": members[0].id },
    h(
      "header.line",
      {},
      h("h2", {}, format.plural(members.length, "file")),
      freeable > 0 && h("span.muted", {}, `${format.bytes(freeable)} could be freed`),
    ),
    h("ul.rows", {}, rows(members.slice(0, MEMBERS_AT_FIRST))),
    rest.length > 0 && more,
  );
}

function kindSwitch([kind, text]) {
  const isOn = Boolean(route().params[kind]);
  const onchange = () => go(changed({ [kind]: isOn ? null : 1, offset: null }));
  return h(
    "label.switch",
    {},
    h("input", { type: "checkbox", id: kind, checked: isOn, onchange }),
    text,
  );
}

const head = (subtitle, ...actions) =>
  heading("Duplicates", subtitle, Object.entries(KINDS).map(kindSwitch), ...actions);

function labelOf({ relation }) {
  return LABELS[relation] ?? relation[0].toUpperCase() + relation.slice(1);
}

/** Returns what the viewer compares: each member with the reference of its group. */
export async function duplicatesPage({ library, signal, show, reload }) {
  const { variants, near } = route().params;
  const kinds = { variants, near };
  const call = (method) => api.json("duplicates", { method, query: kinds, signal });

  // Each change to the library brings a new summary. Until then, all pages are of one check.
  const isChecked = checked?.library === library && checked.kinds === JSON.stringify(kinds);
  if (!isChecked || (await call("GET")).state !== "done") await call("POST");
  checked = { library, kinds: JSON.stringify(kinds) };
  const query = { ...kinds, offset: pageOffset(), limit: LIMIT };
  const { state, error, result } = await api.follow("duplicates", { query, signal }, (job) => {
    if (job.state !== "running" || job.seconds < 0.5) return;
    const text =
      "Likely pairs are aligned and measured. Verdicts are stored, so this is slow only once.";
    return show(
      head(text),
      h(
        "div.checking.panel",
        {},
        progressBar(job, () => call("DELETE")),
      ),
    );
  });
  if (state === "failed") throw new Error(error);
  if (!result) {
    const resume = h("button.button.primary", { onclick: () => reload() }, "Carry on");
    const text = "Its verdicts so far are kept.";
    return show(head(""), notice("copies", "The check was stopped", text, resume));
  }

  const { id, total, files, freeable_bytes: freeable, groups } = result;
  if (leftEmptyPage(total, LIMIT)) return;
  function saver(label, name) {
    // By its id, so that what is saved is what is on screen.
    const onclick = () =>
      api.download(name, name, { query: { ...kinds, id } }).catch((problem) => {
        toast(problem.message);
        if (problem.status === 409) reload();
      });
    return h("button.button", { id: name, onclick }, icon("download"), label);
  }
  const freed = freeable
    ? ` Identical files take ${format.bytes(freeable)} that could be freed.`
    : "";
  const found = `${format.plural(files, "file")} in ${format.plural(total, "group")}.${freed}`;
  const savers = [saver("Report", "duplicates.html"), saver("Export CSV", "duplicates.csv")];
  const meaning = "A duplicate is the same shape at the same size, in any format or pose.";
  await show(
    total ? head(`${found} shapeseek never deletes a file.`, savers) : head(""),
    uncheckedList(result.unchecked, result.unchecked_total),
    !total && notice("check", "No duplicates found", meaning),
    groups.map(groupPanel),
    pager(total, LIMIT),
  );
  return groups.flatMap(({ members: [first, ...others] }) =>
    others.map((second) => ({
      first,
      second,
      against: first.id,
      labels: ["Reference", labelOf(second)],
    })),
  );
}
