// A table that lays out a whole page has no landmarks, and its rows look like a list of results.

import { tidy } from "./controls.js";

const MOST_ROWS = 4;
const LONGEST_BANNER = 200;

/** @param {HTMLElement} element */
const areaOf = (element) => element.offsetWidth * element.offsetHeight;
/** @param {HTMLElement} element */
// biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden words must not count.
const lettersIn = (element) => tidy(element.innerText).length;

/**
 * The region of each cell, which is empty for those with the content. Null for any other table.
 * @param {HTMLTableElement} table
 * @returns {Map<Element, string> | null}
 */
export function regionsOf(table) {
  if (table.rows.length > MOST_ROWS || table.closest("main")) return null;
  const cells = [...table.rows].flatMap((row) => [...row.cells]);
  if (cells.length < 2 || cells.some((cell) => cell.localName === "th")) return null;
  const main = cells.reduce((one, other) => (areaOf(other) > areaOf(one) ? other : one));
  const isFrame =
    areaOf(main) > 0.45 * areaOf(table) &&
    main.querySelector("table, form, h1, h2, h3, p, br") &&
    lettersIn(table) > 0.6 * lettersIn(document.body);
  if (!isFrame) return null;

  /** @param {HTMLTableCellElement} cell */
  const regionOf = (cell) => {
    const links = [...cell.querySelectorAll("a")];
    const isMenu = links.length > 1 && links.reduce((sum, link) => sum + lettersIn(link), 0) > 0.4 * lettersIn(cell);
    if (cell === main || cell.querySelector("h1") || cell.parentElement === main.parentElement) {
      return cell !== main && isMenu ? "navigation" : "";
    }
    const isTop = cell.parentElement === table.rows[0] && lettersIn(cell) < LONGEST_BANNER;
    return isMenu ? "navigation" : isTop ? "banner" : "";
  };
  const regions = new Map(cells.map((cell) => [cell, regionOf(cell)]));
  return [...regions.values()].includes("navigation") ? regions : null;
}
