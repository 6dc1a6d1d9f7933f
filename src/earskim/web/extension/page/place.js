// The listener's place, as near as a page can know it: a screen reader's own cursor is hidden from it.

import { moveCursorTo } from "../../core/cursor.js";
import { isField, isText } from "./elements.js";

/** @typedef {import("./block.js").Block} Block */
/** @typedef {import("./texts.js").Texts} Texts */
/** @typedef {{ block: Block, offset: number }} Place */

/** @type {HTMLElement | undefined} */
let madeFocusable;

function focused() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body || element === document.documentElement ? null : element;
}

/** A selection, or a caret that is not left over from before the focus moved; else the focus. */
function point() {
  const [selection, element] = [getSelection(), focused()];
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  if (range && (!range.collapsed || !element || element.contains(range.startContainer))) {
    return { node: range.startContainer.childNodes[range.startOffset] ?? range.startContainer, at: range.startOffset };
  }
  return element && { node: element, at: 0 };
}

/**
 * A node, and the hosts of the shadow roots that it is in.
 * @param {Node} node
 * @returns {Node[]}
 */
function withHosts(node) {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? [node, ...withHosts(root.host)] : [node];
}

/**
 * @param {Node} node
 * @param {Node} mark
 */
function isAtOrAfter(node, mark) {
  const nodes = withHosts(node);
  for (const outer of withHosts(mark)) {
    const peer = nodes.find((each) => each.getRootNode() === outer.getRootNode());
    if (!peer) continue;
    return peer === outer
      ? outer === mark
      : Boolean(outer.compareDocumentPosition(peer) & Node.DOCUMENT_POSITION_FOLLOWING);
  }
  return false;
}

/**
 * With no selection or focus, it is the first heading or paragraph in sight.
 * @param {Block[]} blocks
 * @param {Texts} texts
 * @returns {Place | undefined}
 */
export function currentPlace(blocks, texts) {
  const found = point();
  if (found) {
    const at = isText(found.node) ? texts.toOriginal(found.node, found.at) : 0;
    /** @type {Place | undefined} */
    let place;
    for (const block of blocks) {
      for (const { start, origin } of block.pieces) {
        if (origin?.node === found.node && origin.from <= at) place = { block, offset: start + at - origin.from };
      }
    }
    for (const block of place ? [] : blocks) {
      const piece = block.pieces.find(({ origin }) => origin && isAtOrAfter(origin.node, found.node));
      if (piece) return { block, offset: piece.start };
    }
    if (place) return place;
  }
  const texty = blocks.filter((block) => block.isProse || block.kind === "heading");
  const block = texty.find(({ holder }) => holder.getBoundingClientRect().bottom > 0) ?? blocks[0];
  return block && { block, offset: 0 };
}

/**
 * Puts the caret on a word, unless the user is typing somewhere.
 * @param {Place} place
 * @param {Texts} texts
 * @param {boolean} movesFocus NVDA and JAWS follow the focus, but not the caret.
 */
export function moveTo({ block, offset }, texts, movesFocus) {
  const element = focused();
  const piece = block.pieces.find(({ end, origin }) => origin && end > offset);
  if (!piece?.origin?.node.isConnected || (element instanceof HTMLElement && isField(element))) return;
  const { node, from } = piece.origin;
  if (movesFocus) {
    if (!block.holder.hasAttribute("tabindex")) madeFocusable = block.holder;
    moveCursorTo(block.holder);
  } else if (element instanceof HTMLElement && !element.contains(node)) element.blur();
  getSelection()?.collapse(node, Math.min(node.length, texts.toShown(node, from + Math.max(0, offset - piece.start))));
  node.parentElement?.scrollIntoView({ block: "nearest" });
}

/** Takes back the attribute that let a paragraph have the focus. */
export function releaseFocus() {
  madeFocusable?.removeAttribute("tabindex");
  madeFocusable = undefined;
}
