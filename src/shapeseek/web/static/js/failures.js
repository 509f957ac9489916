// The files that could not be indexed, and why.

import * as api from "./api.js";
import { copyTool, pathText } from "./cards.js";
import { h, heading, icon, notice } from "./dom.js";
import * as format from "./format.js";
import { startIndexing } from "./indexing.js";
import { leftEmptyPage, pageOffset, pager } from "./pager.js";

const LIMIT = 100;

const failureList = (failures) =>
  h(
    "ul.panel.rows",
    {},
    failures.map((failure) =>
      h(
        "li.failure",
        {},
        h("div.about", {}, h("span.name", {}, failure.name), pathText(failure.path)),
        h("p.reason", {}, failure.reason),
        copyTool(failure),
      ),
    ),
  );

export const uncheckedList = (failures, total) =>
  total > 0 &&
  h(
    "details.unchecked",
    {},
    h(
      "summary",
      {},
      `${format.plural(total, "file")} could not be compared, so some may be missing here`,
    ),
    failureList(failures),
  );

const skippedRow = ({ suffix, files, advice }) =>
  h(
    "li",
    {},
    h("span.name", {}, `${format.count(files)} ${suffix || "without extension"}`),
    h("span.muted", {}, advice),
  );

const skippedList = ({ skipped }) =>
  skipped.length > 0 &&
  h(
    "section.matches.skipped",
    {},
    h("h2", {}, "Skipped", h("span.muted", {}, "Files in formats that are not read")),
    h("ul.panel.rows", {}, skipped.map(skippedRow)),
  );

export async function failuresPage({ library, signal, show }) {
  const query = { offset: pageOffset(), limit: LIMIT };
  const { total, failures } = await api.json("failures", { query, signal });
  if (leftEmptyPage(total, LIMIT)) return;
  if (!total) {
    const text = "Files that cannot be read are listed here, with the reason.";
    return show(notice("check", "No file failed", text), skippedList(library));
  }
  const onclick = () => startIndexing({ retry_failed: true });
  await show(
    heading(
      "Failed files",
      `${format.plural(total, "file")} could not be read, so searches do not find ${total > 1 ? "them" : "it"}.`,
      h("button.button", { id: "retry", onclick }, icon("refresh"), "Try again"),
    ),
    failureList(failures),
    pager(total, LIMIT),
    skippedList(library),
  );
}
