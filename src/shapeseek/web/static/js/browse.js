// The library page: every model, as a grid.

import * as api from "./api.js";
import { modelCard } from "./cards.js";
import { fill, h, heading, notice, toast } from "./dom.js";
import * as format from "./format.js";
import { mountGrid, PAGE_SIZE } from "./grid.js";
import { filters, unfiltered } from "./router.js";

export const noModels = () =>
  notice("folder", "This library is empty", [
    "Run ",
    h("code", {}, "shapeseek index FOLDER"),
    " in a terminal to add your models, or ",
    h("code", {}, "shapeseek demo"),
    " to try some samples.",
  ]);

export const nothingPassesFilters = () =>
  notice(
    "search",
    "No model passes these filters",
    "Try a shorter name, another folder or a wider range of sizes.",
    h("a.button", { href: unfiltered() }, "Clear the filters"),
  );

export async function browsePage(main, { library, signal }) {
  const query = { ...filters(), limit: PAGE_SIZE };
  const fetchPage = (offset) => api.json("models", { query: { ...query, offset }, signal });
  const { total, models } = await fetchPage(0);
  const isFiltered = Object.keys(filters()).length > 0;
  if (!total) return fill(main, isFiltered ? nothingPassesFilters() : noModels());

  const found = isFiltered
    ? `${format.count(total)} of ${format.plural(library.models, "model")}`
    : format.plural(total, "model");
  fill(main, heading("Library", `${found}. Click one for more like it, or drop a file anywhere.`));
  mountGrid(main, {
    total,
    firstPage: models,
    fetchPage: async (offset) => (await fetchPage(offset)).models,
    card: modelCard,
    onError: (error) => toast(error.message),
    signal,
  });
}
