// The screen that asks for the token.

import * as api from "./api.js";
import { byId, fill } from "./dom.js";

const REFUSED = "That token was refused. Each start of the server makes a new one.";

function lock(message) {
  document.querySelector("dialog[open]")?.close();
  byId("app").hidden = true;
  if (byId("lock").hidden || message) fill(byId("lock-error"), message);
  if (!byId("lock").hidden) return;
  byId("lock").hidden = false;
  byId("lock").elements.token.focus();
}

/** Resolves with the state of indexing once the server lets us in, or cannot be asked at all. */
export async function unlock() {
  const inLink = api.tokenInAddress();
  // So that no bookmark or shared link carries it.
  if (inLink) history.replaceState(null, "", `${location.pathname}#/`);
  byId("lock").addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = event.target.elements.token.value;
    const state = await api.tryToken(api.tokenIn(typed) ?? typed).catch((error) => error);
    if (state instanceof Error || !state) lock(state?.message ?? REFUSED);
    else location.reload();
  });
  addEventListener("shapeseek:locked", () => lock(byId("lock").hidden && api.LOCKED_OUT));
  // Another tab was given the right token.
  addEventListener("storage", () => byId("lock").hidden || location.reload());

  // An old link must not replace the token that other tabs are working with.
  const tokens = [inLink, api.storedToken()].filter(Boolean);
  for (const token of tokens) {
    const state = await api.tryToken(token).catch(() => ({ state: "idle" }));
    if (!state) continue;
    byId("app").hidden = false;
    return state;
  }
  lock(tokens.length > 0 && api.LOCKED_OUT);
  return new Promise(() => {});
}
