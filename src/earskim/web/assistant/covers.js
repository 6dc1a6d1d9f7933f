// Dialogs and menus that take the place of the page, and what changed behind them.

import { around, parentOf } from "./identity.js";
import { knownRoots } from "./resting.js";

/** @typedef {import("./snapshot.js").Part} Part */

/** A drawer that is closed often still claims to be modal. @param {Element} dialog */
function coversPage(dialog) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isInView = right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
  let floats = false;
  for (let /** @type {Element | null} */ one = dialog; one && !floats; one = parentOf(one)) {
    floats = ["fixed", "absolute"].includes(getComputedStyle(one).position);
  }
  return isInView && floats && dialog.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** @type {Part[]} */
let lastUncovered = [];
/** The names of the parts, by id, before the last dialog or menu hid them. @type {Map<number, string>} */
let behind = new Map();

/** @param {Part[]} parts @param {boolean} isHidden */
export function markNew(parts, isHidden) {
  if (isHidden) behind = new Map(lastUncovered.map((part) => [part.id, part.name]));
  else lastUncovered = parts;
  for (const part of behind.size ? parts : []) if (behind.get(part.id) !== part.name) part.is_new = true;
}

export function findCover() {
  // Some libraries hide the rest of the page from the tree, and say nothing of being modal.
  const titles = [...document.querySelectorAll(document.querySelector("h1") ? "h1" : "main")].filter(
    (title) => title.checkVisibility({ visibilityProperty: true }) && !title.closest("[role$=dialog]"),
  );
  const isCovered = titles.length > 0 && titles.every((title) => title.closest("[aria-hidden=true], [inert]"));
  const selector = `dialog:modal, [aria-modal=true]${isCovered ? ", [role=dialog], [role=alertdialog]" : ""}`;
  const modal = knownRoots()
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .findLast((dialog) => coversPage(dialog) && !around(dialog, "[aria-hidden=true]"));
  return { modal, isCovered };
}
