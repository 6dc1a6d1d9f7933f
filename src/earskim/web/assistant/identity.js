// A number for each node, which stays the same for as long as the document lives.

/** @type {WeakMap<Node, number>} */
const numbers = new WeakMap();
/** @type {WeakRef<Node>[]} */
const nodes = [];

/** @param {Node} node */
export function numberOf(node) {
  if (!numbers.has(node)) numbers.set(node, nodes.push(new WeakRef(node)));
  return /** @type {number} */ (numbers.get(node));
}

/** The element with this number, or the one around the text that has it. @param {number} number */
export function elementOf(number) {
  const node = nodes[number - 1]?.deref();
  if (!node?.isConnected) return null;
  return /** @type {HTMLElement} */ (node.nodeType === Node.TEXT_NODE ? node.parentElement : node);
}

/** As it is drawn, through slots and shadow trees. @param {Element} element @returns {Element | null} */
export function parentOf(element) {
  return element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode)?.host ?? null;
}

/** Like `closest`, as it is drawn. @param {Element | null} element @param {string} selector @returns {Element | null} */
export function around(element, selector) {
  return !element || element.matches(selector) ? element : around(parentOf(element), selector);
}
