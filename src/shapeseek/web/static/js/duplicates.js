// Groups of verified copies, with the evidence for each member.

import * as api from "./api.js";
import * as cards from "./cards.js";
import { fill, h, heading, icon, notice, toast, tool } from "./dom.js";
import { failureList } from "./failures.js";
import * as format from "./format.js";
import { progressBar } from "./indexing.js";
import { pageOffset, pager } from "./pager.js";
import { changed, go, route } from "./router.js";

const LIMIT = 30;
const MEMBERS_AT_FIRST = 12;

function evidence(member, units) {
  if (member.relation === "identical") return "The same bytes";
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
    {},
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
      cards.relationBadge(member),
      !member.reachable && cards.badge("Out of reach", "warn"),
      !isReference && h("span.facts", {}, evidence(member, group.units)),
    ),
    h(
      "div.line",
      {},
      tool("cube", isReference ? "View in 3D" : "Compare in 3D", { href }),
      cards.copyTool(member),
      cards.downloadTool(member),
    ),
  );
}

function groupPanel(group) {
  const { members, freeable_bytes: freeable } = group;
  const rows = (some) => some.map((member) => memberRow(member, group));
  const rest = members.slice(MEMBERS_AT_FIRST);
  const showRest = () => more.replaceWith(...rows(rest));
  const more = h(
    "li",
    {},
    h("button.button.small", { onclick: showRest }, `Show ${format.count(rest.length)} more`),
  );
  return h(
    "section.group.panel",
    {},
    h(
      "header.line",
      {},
      h("h2", {}, format.plural(members.length, "file")),
      freeable > 0 && h("span.muted", {}, `${format.bytes(freeable)} could be freed`),
    ),
    h("ul.rows", {}, rows(members.slice(0, MEMBERS_AT_FIRST)), rest.length > 0 && more),
  );
}

const uncheckedList = ({ unchecked, unchecked_total: total }) =>
  total > 0 &&
  h(
    "details.unchecked",
    {},
    h(
      "summary",
      {},
      `${format.plural(total, "file")} could not be checked, so copies may be missing here`,
    ),
    failureList(unchecked),
  );

/** Returns what the viewer compares: each member with the reference of its group. */
export async function duplicatesPage(main, { signal, reload }) {
  const variants = Boolean(route().params.variants);
  const call = (method) => api.json("duplicates", { method, query: { variants }, signal });
  const toggle = h("input", {
    type: "checkbox",
    id: "variants",
    checked: variants,
    onchange: () => go(changed({ variants: variants ? null : 1, offset: null })),
  });
  const head = (subtitle, ...actions) =>
    heading(
      "Duplicates",
      subtitle,
      h("label.switch", {}, toggle, "Scaled and mirrored too"),
      ...actions,
    );

  // Later pages belong to the check that the first page ran.
  if (!pageOffset() || (await call("GET")).state !== "done") await call("POST");
  const progress = progressBar(() => call("DELETE"));
  const query = { variants, offset: pageOffset(), limit: LIMIT };
  const { state, error, result } = await api.follow("duplicates", { query, signal }, (job) => {
    progress.update(job);
    if (job.state !== "running" || job.seconds < 0.3 || progress.element.isConnected) return;
    const text =
      "Likely pairs are aligned and measured. Verdicts are stored, so this is slow only once.";
    fill(main, head(text), h("div.panel.checking", {}, progress.element));
    main.ariaBusy = null;
  });
  if (state === "failed") throw new Error(error);
  if (!result) {
    const resume = h("button.button.primary", { onclick: reload }, "Carry on");
    fill(
      main,
      head(""),
      notice("copies", "The check was stopped", "Its verdicts so far are kept.", resume),
    );
    return;
  }

  const { total, files, freeable_bytes: freeable, groups } = result;
  const save = () =>
    api
      .download("duplicates.csv", "duplicates.csv", { query: { variants } })
      .catch((error) => toast(error.message));
  const freed = freeable
    ? ` Identical files take ${format.bytes(freeable)} that could be freed.`
    : "";
  const found = `${format.plural(files, "file")} in ${format.plural(total, "group")}.${freed}`;
  fill(
    main,
    total
      ? head(
          `${found} shapeseek never deletes a file.`,
          h("button.button", { onclick: save }, icon("download"), "Export CSV"),
        )
      : head(""),
    uncheckedList(result),
    !total &&
      notice(
        "check",
        "No duplicates found",
        "A duplicate is the same shape at the same size, in any format or pose.",
      ),
    groups.map(groupPanel),
    pager(total, LIMIT),
  );
  return groups.flatMap(({ members: [first, ...others] }) =>
    others.map((second) => ({ first, second, against: first.id, labels: ["Reference", "Copy"] })),
  );
}
