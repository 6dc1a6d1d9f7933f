// A copy of the page for the reader: in full, as it is drawn, and with nothing that the user has typed or chosen.

import { drawnChildren, isElement, isField, isNeverText, isText } from "./elements.js";

/** Others may mirror what is in a field. */
const ATTRIBUTES = `id class role lang dir href rel alt src width height start reversed type colspan rowspan scope open
  itemprop datetime aria-label aria-hidden aria-level alttext`.split(/\s+/);

/**
 * @param {(node: Text) => string} original
 * @param {Element} ignored
 */
export function snapshot(original, ignored) {
  // Nothing in a document like this is loaded or run.
  const copy = document.implementation.createHTMLDocument(document.title);

  /**
   * @param {Node} node
   * @returns {(Node | string)[]}
   */
  function copied(node) {
    if (isText(node)) return [original(node)];
    if (!isElement(node) || node === ignored || isNeverText(node) || isField(node)) return [];
    const style = getComputedStyle(node);
    if (style.display === "none") return [];
    const inner = /** @type {HTMLIFrameElement} */ (node).contentDocument?.body;
    const isWrapper = node.matches("iframe, frame, frameset, body, slot");
    const twin = isWrapper ? copy.createElement(style.display === "contents" ? "span" : "div") : copy.importNode(node);
    for (const name of twin.getAttributeNames()) if (!ATTRIBUTES.includes(name)) twin.removeAttribute(name);
    if (twin.getAttribute("src")?.startsWith("data:")) twin.removeAttribute("src");
    if (node.localName === "a" && twin.hasAttribute("href") && !twin.getAttribute("href")?.startsWith("#")) {
      twin.setAttribute("href", /** @type {HTMLAnchorElement} */ (node).href);
    }
    // The reader gets no style sheets, and an old price must not become the price.
    if (style.textDecorationLine.includes("line-through")) twin.setAttribute("style", "text-decoration: line-through");
    for (const child of inner ? [inner] : drawnChildren(node)) twin.append(...copied(child));
    return [twin];
  }

  copy.documentElement.lang = document.documentElement.lang;
  if (document.body) copy.body.append(...copied(document.body));
  return `<!doctype html>${copy.documentElement.outerHTML}`;
}
