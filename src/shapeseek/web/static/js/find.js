// A search by words: in names and, once words are turned on, by meaning.

import * as api from "./api.js";
import { noModels } from "./browse.js";
import { cardSection, modelCard } from "./cards.js";
import { h, heading, notice } from "./dom.js";
import { startIndexing } from "./indexing.js";
import { filters, route, unfiltered } from "./router.js";

const MOST = 120;
const MEANT = 36;

const offerOfWords = () =>
  h(
    "div.offer.panel",
    {},
    h(
      "p",
      {},
      "Only names were searched. With words turned on, models are also found by what they look like. ",
      "That downloads a model of 813 MB from huggingface.co, once, and reads your files again.",
    ),
    h(
      "button.button",
      { id: "turn-on-words", onclick: () => startIndexing({ words: true }) },
      "Turn on words",
    ),
  );

export async function findPage({ library, signal, show }) {
  if (!library.models) return show(noModels(library));
  const words = (route().params.words ?? "").trim();
  const query = { ...filters(), fold: true };
  const hasWord = /[\p{L}\p{N}]/u.test(words);
  // `find` goes by whole words, and what is being typed may be any piece of a name.
  const [found, { models }] = await Promise.all([
    hasWord ? api.json("find", { query: { ...query, words, k: MOST }, signal }) : [],
    api.json("models", { query: { ...query, name: words, limit: MOST }, signal }),
  ]);
  const { name = [], meaning = [] } = Object.groupBy(found, (one) => one.found_by);
  const seen = new Set();
  const isNew = (model) => [model, ...model.also].every(({ id }) => !seen.has(id) && seen.add(id));
  const named = [...name, ...models].filter(isNew);
  const meant = meaning.filter(isNew).slice(0, MEANT);
  const isCut = name.length >= MOST || models.length >= MOST;
  const isFiltered = Object.keys(filters()).length > 0;
  await show(
    heading(`“${words}”`, ""),
    !library.has_words && offerOfWords(),
    cardSection(
      "By name",
      isCut ? "The first ones. Add a word to narrow them." : "",
      named.map(modelCard),
    ),
    cardSection("By meaning", "", meant.filter((one) => one.is_close).map(modelCard)),
    cardSection("Further away", "", meant.filter((one) => !one.is_close).map(modelCard)),
    !seen.size &&
      notice(
        "search",
        "Nothing was found",
        "Try fewer words.",
        isFiltered && h("a.button", { href: unfiltered() }, "Clear the filters"),
      ),
  );
}
