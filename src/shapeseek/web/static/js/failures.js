// The files that could not be indexed, and why.

import * as api from "./api.js";
import { copyTool, pathText } from "./cards.js";
import { fill, h, heading, icon, notice } from "./dom.js";
import * as format from "./format.js";
import { startIndexing } from "./indexing.js";
import { pageOffset, pager } from "./pager.js";

const LIMIT = 100;

export const failureList = (failures) =>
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

export async function failuresPage(main, { signal }) {
  const query = { offset: pageOffset(), limit: LIMIT };
  const { total, failures } = await api.json("failures", { query, signal });
  if (!total) {
    fill(
      main,
      notice(
        "check",
        "No file failed",
        "Files that cannot be read are listed here, with the reason.",
      ),
    );
    return;
  }
  const onclick = () => startIndexing({ retry_failed: true });
  fill(
    main,
    heading(
      "Failed files",
      `${format.plural(total, "file")} could not be read, so searches do not find ${total > 1 ? "them" : "it"}.`,
      h("button.button", { onclick }, icon("refresh"), "Try again"),
    ),
    failureList(failures),
    pager(total, LIMIT),
  );
}
