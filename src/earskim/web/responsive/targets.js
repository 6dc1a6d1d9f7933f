// Finds the elements that have a value. It reads computed style only, so sheets from other origins count too.

import { SKIM, SUMMARY } from "./amounts.js";
import { OPAQUE } from "./blocks.js";
import { ours } from "./cutting.js";

/**
 * @typedef {[element: Element, values: string[], apart: Map<Element, boolean>, outer?: Element]} Target
 * The values are of --text-summary and --text-skim. Apart are the targets and editors in it (true), and what is not
 * displayed (false).
 */

/**
 * Outer targets come first.
 * @param {(container: Element) => void} onContainer Called for each element that a container query can ask about.
 */
export function findTargets(onContainer) {
  /** @type {Target[]} */
  const targets = [];
  /** @type {(element: Element, above: string[], outer?: Target) => void} */
  const visit = (element, above, outer) => {
    if (!element.firstChild || ours.has(element) || OPAQUE.test(element.localName)) return;
    const style = getComputedStyle(element);
    const isEditable = /** @type {HTMLElement} */ (element).isContentEditable;
    if (isEditable || style.display === "none") {
      outer?.[2].set(element, isEditable);
      return;
    }
    if (/size/.test(style.containerType)) onContainer(element);
    const values = [SUMMARY, SKIM].map((property, number) => {
      const value = style.getPropertyValue(property);
      // The paper's spelling of "inherit".
      return value === "inherited" ? above[number] : value;
    });
    let target = outer;
    if (values[0] || values[1]) {
      target = [element, values, new Map(), outer?.[0]];
      targets.push(target);
      outer?.[2].set(element, true);
    }
    for (let child = /** @type {Node | null} */ (element.firstChild); child; child = child.nextSibling)
      if (child instanceof Element) visit(child, values, target);
  };
  visit(document.documentElement, ["", ""]);
  return targets;
}
