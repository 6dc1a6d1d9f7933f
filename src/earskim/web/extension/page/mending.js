// A page may read its own text while that is skimmed, and write it back: to add to it, to highlight a word, or through
// innerHTML. The dropped words would then be lost for good. This finds our text in its new nodes, and puts them back.

import { countBefore } from "../../core/dom.js";
import { textNodes } from "./elements.js";

/** @typedef {import("./block.js").Block} Block */
/** @typedef {import("./texts.js").Drawn} Drawn */
/** @typedef {{ at: number, length: number, text: string, opens: boolean, parentName?: string }} Undo */

/**
 * @param {Text[]} nodes
 * @param {Map<Text, Drawn>} drawn
 * @param {number} start Where their shown text was found.
 * @returns {Generator<Undo>}
 */
function* undoing(nodes, drawn, start) {
  let at = start;
  for (const node of nodes) {
    const { original = "", shown = node.data, changes = [], parentName } = drawn.get(node) ?? {};
    let shift = at;
    for (const { from, to, text } of changes) {
      yield { at: from + shift, length: text.length, text: original.slice(from, to), opens: !from, parentName };
      shift += text.length - (to - from);
    }
    at += shown.length;
  }
}

/**
 * @param {Set<Block>} blocks
 * @param {Set<Text>} harmed The nodes that the page rewrote or removed.
 * @param {Map<Text, Drawn>} drawn
 * @param {Set<Node>} roots Where the page made changes.
 * @returns {Set<Text>} The old nodes whose words are back in the page.
 */
export function mend(blocks, harmed, drawn, roots) {
  /** @type {Set<Text>} */
  const mended = new Set();
  /** @param {Text} node */
  const isTelling = (node) => harmed.has(node) && !mended.has(node) && Boolean(drawn.get(node)?.isOurs);
  if (![...harmed].some(isTelling)) return mended;

  const own = new Set([...blocks].flatMap((block) => block.nodes));
  const nodes = [...roots].flatMap((root) => [...textNodes(root)]).filter((node) => own.has(node) || !drawn.has(node));
  const [all, starts] = [nodes.map((node) => node.data).join(""), [0]];
  for (const node of nodes) starts.push(starts[starts.length - 1] + node.length);
  /** @type {Undo[]} */
  const undos = [];
  const taken = new Set();

  /** @param {Text[]} group */
  function find(group) {
    if (!group.some(isTelling) || group.some((node) => mended.has(node))) return;
    const shown = group.map((node) => drawn.get(node)?.shown ?? node.data).join("");
    let at = all.indexOf(shown);
    while (taken.has(at)) at = all.indexOf(shown, at + 1);
    if (at < 0) return;
    taken.add(at);
    undos.push(...undoing(group, drawn, at));
    for (const node of group) mended.add(node);
  }

  for (const block of blocks) {
    find([...new Set(block.nodes)]);
    for (const node of block.nodes) find([node]);
  }
  for (const undo of undos.sort((a, b) => a.at - b.at).reverse()) apply(undo, nodes, starts);
  return mended;
}

/**
 * Later ones have to come first, so that the offsets hold.
 * @param {Undo} undo
 * @param {Text[]} nodes
 * @param {number[]} starts
 */
function apply({ at, length, text, opens, parentName }, nodes, starts) {
  const first = Math.max(0, countBefore(starts, (start) => start < at) - 1);
  const last =
    Math.min(
      nodes.length,
      countBefore(starts, (start) => start <= at),
    ) - 1;
  for (let number = last; number < nodes.length && starts[number] < at + length; number++) {
    const from = Math.max(at, starts[number]);
    nodes[number].deleteData(from - starts[number], Math.min(at + length, starts[number + 1]) - from);
  }
  // Between two nodes, the words belong in the one that is most like the one they came from.
  const choices = opens ? [last, first] : [first, last];
  const chosen = choices.find((number) => nodes[number].parentNode?.nodeName === parentName) ?? choices[0];
  nodes[chosen].insertData(at - starts[chosen], text);
}
