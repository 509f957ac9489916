// Bring a region up to date in place. What stays the same is not touched, so the focus, the caret,
// scrolling and a click that is under way all survive.

import { nodesOf } from "./dom.js";

const keyOf = (node) => node.id || node.dataset?.key;
const kindOf = (node) => `${node.nodeName} ${node.classList?.[0]}`;

/** Make `parent` hold these children. Elements are told apart by `id` or `data-key`, else by order. */
export function update(parent, ...children) {
  const spare = new Set(parent.childNodes);
  const wanted = nodesOf(children).map((node) => {
    if (spare.delete(node)) return node;
    const twin = [...spare].find(
      (old) => keyOf(old) === keyOf(node) && kindOf(old) === kindOf(node),
    );
    return spare.delete(twin) ? merge(twin, node) : node;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, n) => {
    if (parent.childNodes[n] !== node) parent.insertBefore(node, parent.childNodes[n] ?? null);
  });
  return parent;
}

function merge(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  if ("own" in old.dataset) return old; // it draws itself
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // What the user has typed gives way only to a new value.
    if (name === "value" && old.nodeName === "INPUT" && old.value !== (value ?? ""))
      old.value = value ?? "";
  }
  if (old.type === "checkbox") old.checked = fresh.checked;
  for (const name of Object.keys({ ...old.handlers, ...fresh.handlers }))
    old[name] = fresh[name] ?? null;
  old.handlers = fresh.handlers;
  return update(old, [...fresh.childNodes]);
}

let pressed = null;

addEventListener("pointerdown", () => (pressed ??= Promise.withResolvers()), true);
for (const type of ["pointerup", "pointercancel", "contextmenu", "dragend"])
  addEventListener(type, () => setTimeout(() => (pressed = pressed?.resolve())), true);

/** Resolves once no click is under way, since what is being clicked must not move. */
export const afterClick = () => pressed?.promise;
