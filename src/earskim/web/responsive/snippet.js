import { readAmount, SUMMARY } from "./amounts.js";
import { currentAnnotation } from "./annotation.js";
import { readBlocks } from "./blocks.js";
import { choose } from "./choosing.js";

/**
 * A summary as plain text. The page stays as it is.
 * @param {Element | string} source A string is always text. Empty lines part its paragraphs.
 * @param {string | number} [value] As for --text-summary.
 */
export function snippet(source, value = "2 sentences") {
  currentAnnotation();
  /** @type {import("./blocks.js").Block[]} */
  const blocks =
    typeof source === "string"
      ? source.split(/\n\s*\n/).map((text) => [text, []])
      : readBlocks(source, { get: (each) => (getComputedStyle(each).display === "none" ? false : undefined) }).filter(
          ([, , isFixed]) => !isFixed,
        );
  return choose(blocks, readAmount(SUMMARY, `${value}`), [1])
    .map((shown, number) => blocks[number][0].replace(/./gs, (letter, at) => (shown[at] ? letter : "")))
    .join(" ")
    .trim()
    .replace(/\s+/g, " ");
}
