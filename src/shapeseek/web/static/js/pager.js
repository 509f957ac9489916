// Previous and next, for lists that come by the page.

import { h, tool } from "./dom.js";
import * as format from "./format.js";
import { changed, go, route } from "./router.js";

export const pageOffset = () => Math.max(0, Number(route().params.offset) || 0);

/** If the list has shrunk to before this page, go to its last one. Returns whether it did. */
export function leftEmptyPage(total, limit) {
  if (!pageOffset() || pageOffset() < total) return false;
  const last = Math.floor(Math.max(0, total - 1) / limit) * limit;
  go(changed({ offset: last || null }), { replace: true });
  return true;
}

export function pager(total, limit) {
  const offset = pageOffset();
  if (total <= limit && !offset) return null;
  const step = (name, label, target, exists) =>
    tool(name, label, {
      id: `pager-${name}`,
      href: changed(exists ? { offset: target || null } : {}),
      "aria-disabled": String(!exists),
    });
  const end = Math.min(offset + limit, total);
  return h(
    "nav.more",
    { "aria-label": "Pages of the list" },
    step("back", "Previous page", Math.max(0, offset - limit), offset > 0),
    `${format.count(Math.min(offset + 1, end))} to ${format.count(end)} of ${format.count(total)}`,
    step("forward", "Next page", end, end < total),
  );
}
