// Hides stretches of text nodes, and puts them back. None of the page's own nodes is moved or replaced, so listeners,
// selectors and frameworks keep working: a text node keeps its start, and the rest follows it in nodes of ours.

export const BOX = "text-cut";
/** @type {Map<Text, [text: string, edges: string, added: (Text | HTMLElement)[], parent: Node | null]>} */
const cuts = new Map();
/** @type {WeakSet<Node>} */
export const ours = new WeakSet();

/** @param {Text} node */
export const fullText = (node) => cuts.get(node)?.[0] ?? node.data;

/**
 * @param {Text} node
 * @param {number[]} edges
 */
function cut(node, edges) {
  const text = node.data;
  const added = edges.map((start, number) => {
    const piece = number % 2 ? new Text() : document.createElement(BOX);
    piece.textContent = text.slice(start, edges[number + 1]);
    ours.add(piece);
    return piece;
  });
  node.data = text.slice(0, edges[0]);
  cuts.set(node, [text, `${edges}`, added, node.parentNode]);
  added.forEach((piece, number) => {
    (added[number - 1] ?? node).after(piece);
  });
}

/**
 * Pieces that the page has moved stay where they are, since no text may be lost.
 * @param {Text} node
 * @param {(Text | HTMLElement)[]} added
 * @param {boolean} [isRewritten] Whether the page gave the node new text, which takes the place of all the old.
 */
function restore(node, added, isRewritten) {
  let rest = "";
  for (const piece of added) {
    ours.delete(piece);
    if (node.nextSibling !== piece) continue;
    rest += piece.textContent;
    piece.remove();
  }
  if (!isRewritten) node.data += rest;
  cuts.delete(node);
}

/**
 * Gives back the text wherever the page has made changes of its own, and in its copies of our boxes.
 * @param {Set<Node | null>} changed The changed nodes, and all that hold them.
 */
export function restoreChanged(changed) {
  for (const [node, [, , added, parent]] of cuts)
    if (changed.has(parent) || !node.isConnected) restore(node, added, changed.has(node));
  for (const box of document.querySelectorAll(BOX)) if (!ours.has(box)) box.replaceWith(...box.childNodes);
}

/**
 * Touches only what differs, so that a screen reader and a selection keep their place elsewhere.
 * @param {Map<Text, [edges: number[], isOpen: boolean]>} wanted
 */
export function applyCuts(wanted) {
  for (const [node, [, edges, added]] of cuts) if (edges !== `${wanted.get(node)?.[0]}`) restore(node, added);
  for (const [node, [edges, isOpen]] of wanted) {
    if (!cuts.has(node)) cut(node, edges);
    // An open box stays, as it may hold what the browser has just found.
    for (const piece of cuts.get(node)?.[2] ?? []) {
      if (!(piece instanceof Element && piece.firstChild) || !piece.hidden === isOpen) continue;
      piece.hidden = !isOpen && "until-found";
      // Without this, each box is an empty block to a screen reader.
      piece.ariaHidden = isOpen ? null : "true";
    }
  }
}

/**
 * Gives an attribute to these elements, and to no others.
 * @param {string} attribute
 * @param {Set<Element>} elements
 */
export function markOnly(attribute, elements) {
  for (const element of [...document.querySelectorAll(`[${attribute}]`), ...elements])
    element.toggleAttribute(attribute, elements.has(element));
}
