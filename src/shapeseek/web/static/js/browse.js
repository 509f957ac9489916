// The library page: every model, as a grid.

import * as api from "./api.js";
import { modelCard } from "./cards.js";
import { h, heading, notice } from "./dom.js";
import * as format from "./format.js";
import { Grid, PAGE_SIZE } from "./grid.js";
import { filters, unfiltered } from "./router.js";
import { chosenFolder } from "./sidebar.js";
import { afterClick } from "./update.js";

const grid = new Grid(modelCard);

export const noModels = ({ followed, command }) =>
  followed.length
    ? notice("folder", "No models yet", `Those in ${followed.join(", ")} appear as they are read.`)
    : notice("folder", "This library is empty", [
        "Stop the server, and start it again with the folder that holds your models: ",
        h("code", {}, command),
      ]);

export const nothingPassesFilters = () =>
  notice(
    "search",
    "No model passes these filters",
    "Try another folder or a wider range of sizes.",
    h("a.button", { href: unfiltered() }, "Clear the filters"),
  );

export async function browsePage({ library, signal, show }) {
  const query = { ...filters(), limit: PAGE_SIZE, fold: true };
  const fetchPage = (offset) => api.json("models", { query: { ...query, offset }, signal });
  const [list, folder] = await Promise.all([grid.load(fetchPage, signal), chosenFolder(library)]);
  const isFiltered = Object.keys(filters()).length > 0;
  if (!list.total) return show(isFiltered ? nothingPassesFilters() : noModels(library));

  const files = format.plural(library.models, "file");
  const found = `${format.plural(list.total, "model")}${list.total < library.models ? `, of ${files} in all` : ""}`;
  const hint = "Click one for more like it, or drop files anywhere.";
  await afterClick();
  signal.throwIfAborted();
  list.show();
  await show(heading(folder?.name ?? "Library", `${found}. ${hint}`), grid.element);
}
