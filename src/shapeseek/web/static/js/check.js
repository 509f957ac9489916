// Many dropped models, each checked against the library, and the report on them.

import * as api from "./api.js";
import * as cards from "./cards.js";
import { h, heading, icon } from "./dom.js";
import * as format from "./format.js";
import { route } from "./router.js";
import { searchHasEnded, uploadedFiles } from "./uploads.js";

const VERDICTS = {
  copy: ["Copy", "bad", "already in the library"],
  near: ["Near", "warn", "near a part in it"],
  new: ["New", "good", "new"],
  failed: ["Failed", "plain", "not checked"],
};
const checks = new Map(); // key in the address -> promise, so that leaving and returning costs nothing

const picture = (src) => h("span.thumbnail", {}, src && h("img", { src, alt: "" }));

function matchText({ verdict, match }) {
  const holds = match.part ? `, as ${match.part.name || `part ${match.part.number}`}` : "";
  return `${verdict === "new" ? "Most similar: " : ""}${match.name}${holds}`;
}

function findingRow(finding) {
  const { path, verdict, match, difference, reason, lookalike, copy_of: twin } = finding;
  return h(
    "li.member.finding",
    {},
    picture(finding.preview),
    h(
      "div.about",
      {},
      cards.nameText({ name: path }),
      finding.dimensions && h("span.facts", {}, format.size(finding)),
      twin && h("span.facts", {}, `The same as ${twin} in this batch`),
    ),
    h(
      "div.evidence",
      {},
      h("div.line", {}, cards.badge(...VERDICTS[verdict]), difference ?? reason),
      match &&
        h("a.facts", { href: cards.similarAddress(match), title: match.path }, matchText(finding)),
      lookalike &&
        h(
          "a.facts",
          { href: cards.similarAddress(lookalike), title: lookalike.path },
          `${lookalike.name} looks like it at its own size`,
        ),
    ),
    h(
      "div.match-picture",
      {},
      finding.picture
        ? h("img.difference", { src: finding.picture, alt: "Where they differ" })
        : match && cards.thumbnail(match),
    ),
  );
}

export async function checkPage({ show }) {
  const { id } = route();
  const files = uploadedFiles(id);
  if (!files) return show(searchHasEnded());
  if (!checks.has(id)) checks.set(id, api.json("check", { files, query: { illustrated: true } }));
  const { findings, report, table } = await checks.get(id).catch((error) => {
    checks.delete(id);
    throw error;
  });
  const byVerdict = Object.groupBy(findings, ({ verdict }) => verdict);
  const present = Object.keys(VERDICTS).filter((verdict) => byVerdict[verdict]);
  const counts = present.map((one) => `${format.count(byVerdict[one].length)} ${VERDICTS[one][2]}`);
  const saver = (label, text, name) =>
    h(
      "button.button",
      { onclick: () => api.save(new Blob([text]), name) },
      icon("download"),
      label,
    );
  await show(
    heading(
      `Check of ${format.plural(findings.length, "file")}`,
      `${counts.join(", ")}. Nothing was added to the library.`,
      saver("Download report", report, "check.html"),
      saver("Export CSV", table, "check.csv"),
    ),
    h("ul.panel.rows", {}, present.flatMap((verdict) => byVerdict[verdict]).map(findingRow)),
  );
}
