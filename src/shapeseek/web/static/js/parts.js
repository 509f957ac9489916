// The other two tabs of a model's page: where it is used, and what it is made of.

import * as api from "./api.js";
import * as cards from "./cards.js";
import { h, notice } from "./dom.js";
import { uncheckedList } from "./failures.js";
import * as format from "./format.js";

const SECTIONS = {
  same: ["Used in", "Each holds a verified copy."],
  pieces: ["Has all its parts", "How they are arranged was not compared."],
  mirrored: ["Mirrored", "And so another part."],
  near: ["Near", "Not proved the same."],
};

function useCard(use) {
  const held = use.part ? cards.partText({ ...use.part, count: use.count }) : "The whole file";
  return cards.viewCard(use, [held, use.difference], cards.folderText(use));
}

/** Each tab gives its content, and the pairs for the viewer. */
export async function usedTab({ model, files }, signal) {
  const path = files ? "used" : `models/${model.id}/used`;
  const { uses, unchecked } = await api.json(path, { files, query: { near: true }, signal });
  const byRelation = Object.groupBy(uses, ({ relation }) => relation);
  const content = [
    uncheckedList(unchecked, unchecked.length),
    Object.entries(SECTIONS).map(([relation, words]) =>
      cards.cardSection(...words, (byRelation[relation] ?? []).map(useCard)),
    ),
    !uses.length && notice("copies", "Not used elsewhere", "No other file holds this part."),
  ];
  return { content, pairs: uses.map((second) => ({ second })) };
}

function partCard(shown) {
  const { part } = shown;
  const own = part.matches.map((match) =>
    h("a.facts", { href: cards.similarAddress(match), title: match.path }, match.name),
  );
  const name = part.name || `Part ${part.number}`;
  const files = own.length ? own : h("span.facts", {}, "No file of its own");
  return cards.viewCard(
    { ...shown, name },
    [`${format.count(part.count)} ×`],
    h("div.files", {}, files),
  );
}

export async function partsTab({ model }, signal) {
  const parts = await api.json(`models/${model.id}/parts`, { signal });
  const shown = parts.filter(({ number }) => number).map((part) => ({ ...model, part }));
  const content = shown.length
    ? cards.cardSection("Parts", format.count(shown.length), shown.map(partCard))
    : notice("cube", "One piece", "This file is not an assembly or a plate.");
  return { content, pairs: shown.map((second) => ({ second })) };
}
