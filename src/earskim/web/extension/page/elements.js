// What an element of someone else's page is, as far as skimming goes.

/** @param {string} names */
const roles = (names) => names.replace(/[\w-]+/g, '[role="$&"]');

const NEVER_TEXT =
  "head, script, style, template, noscript, svg, canvas, video, audio, object, embed, rt, rp, datalist";
const FIELD = `input, textarea, select, output, [contenteditable]:not([contenteditable="false"]),
  .CodeMirror, .monaco-editor, .ace_editor, [aria-haspopup="listbox"],
  ${roles("textbox, searchbox, combobox, spinbutton, slider, listbox")}`;
const LINK = `a[href], ${roles("link")}`;
const CONTROL = `button, summary, label, legend,
  ${roles("button, checkbox, radio, switch, tab, option, menuitem, menuitemcheckbox, menuitemradio, treeitem")}`;
const CODE = `code, kbd, samp, var, tt, math, ${roles("code, math")}`;
/** A change to a live region would be read out, whatever the listener was doing. */
const WHOLE = `nav, fieldset, address, dt, th, caption, [aria-live="polite"], [aria-live="assertive"],
  ${roles("navigation, menu, menubar, toolbar, tablist, tree, grid, treegrid, table, search, application, term")},
  ${roles("alert, alertdialog, status, log, marquee, timer, tooltip, img")}`;
const FORM = `form, ${roles("form")}`;
export const DESCRIBING = ["aria-describedby", "aria-labelledby", "aria-errormessage"];
const DESCRIBED = `:is(${DESCRIBING.map((name) => `[${name}]`)}):is(${FIELD}, ${CONTROL}, ${LINK}, fieldset,
  ${roles("radiogroup")})`;
const HEADING = `h1, h2, h3, h4, h5, h6, ${roles("heading")}`;
const NOTE_MARK = /^\s*(\[.{1,20}\]|[*†‡§]+|\(?\w{1,3}([,–-] ?\d+)*\)?)\s*$/;
const WRAPPING_SHARE = 0.6;
const CHARACTERS_A_FIELD = 500;

/**
 * The children as they are drawn: those of an open shadow root, and what is put in a slot.
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function drawnChildren(element) {
  const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : null;
  return assigned?.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

/**
 * Not by `instanceof`, which fails for the nodes of another frame.
 * @param {Node} node
 * @returns {node is Text}
 */
export function isText(node) {
  return node.nodeType === Node.TEXT_NODE;
}

/**
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
export function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}

/**
 * @param {Node} root
 * @returns {Generator<Text>}
 */
export function* textNodes(root) {
  if (isText(root)) yield root;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield/** @type {Text} */ (walker.currentNode);
}

/** @param {Element} element */
export function isNeverText(element) {
  return element.matches(NEVER_TEXT);
}

/**
 * Whether what it holds may have been typed or chosen by the user. That is never read.
 * @param {HTMLElement} element
 */
export function isField(element) {
  return element.isContentEditable || element.matches(FIELD);
}

/**
 * The words that stand for a picture or a formula in a sentence.
 * @param {Element} element
 */
export function pictureName(element) {
  if (element.localName === "img") return element.getAttribute("alt");
  return element.getAttribute("aria-label") ?? element.querySelector(":scope > title")?.textContent;
}

/** @param {Element} element */
export function isHeading(element) {
  return element.matches(HEADING);
}

/**
 * The elements that name or explain a field, control or link, wherever they stand.
 * @param {Document | ShadowRoot} root
 */
export function fieldDescriptions(root) {
  return [...root.querySelectorAll(DESCRIBED)]
    .flatMap((field) => DESCRIBING.flatMap((name) => field.getAttribute(name)?.split(/\s+/)))
    .flatMap((id) => (id && root.getElementById(id)) || []);
}

/**
 * Some sites put the whole page in one form.
 * @param {Element} form
 * @param {(element: Element) => number} lengthOf
 */
function wrapsPage(form, lengthOf) {
  const fields = form.querySelectorAll(`:is(${FIELD}):not([type="hidden"], [type="submit"], [type="image"])`).length;
  const length = lengthOf(form);
  return length > CHARACTERS_A_FIELD * fields && length > WRAPPING_SHARE * lengthOf(document.body);
}

/**
 * One with no heads is most likely there for the layout.
 * @param {Element} element
 */
function isDataTable(element) {
  return (
    element.matches('table:not([role="presentation"], [role="none"])') &&
    element.querySelector(":scope > :is(caption, thead), :scope > * > tr > th") !== null
  );
}

/**
 * Why the text within it must stay as it is, if it must.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {(element: Element) => number} lengthOf
 * @returns {import("./survey.js").Staying | undefined}
 */
export function whyStaying(element, style, lengthOf) {
  if (element.matches(LINK)) return "links";
  if (element.matches(CONTROL)) return "controls";
  if (element.matches(CODE)) return "code";
  // With its words gone, the browser would still draw the quotation marks.
  if (element.localName === "q") return "quotations";
  if (style.display.startsWith("inline")) {
    const isClickable = style.cursor === "pointer" && element.localName !== "abbr";
    if (isClickable || element.matches('[onclick], [tabindex="0"]')) return "controls";
  }
  const { whiteSpace } = style;
  const isListing = element.localName === "pre" || whiteSpace === "pre";
  if (isListing || (whiteSpace === "pre-wrap" && /mono/i.test(style.fontFamily))) {
    // A browser shows a plain text file in this way too.
    return document.contentType === "text/plain" ? undefined : "code";
  }
  const isWhole = element.matches(WHOLE) || isDataTable(element);
  return isWhole || (element.matches(FORM) && !wrapsPage(element, lengthOf)) ? "text" : undefined;
}

/**
 * A footnote's mark, which is no part of its sentence. An exponent is.
 * @param {Element} element
 * @param {string} textBefore
 * @param {(element: Element) => string} textOf
 */
export function isNoteMark(element, textBefore, textOf) {
  if (element.matches('[role="doc-noteref"]')) return true;
  if (element.localName !== "sup" || !NOTE_MARK.test(textOf(element))) return false;
  const isLinked = element.closest("a[href]") ?? element.querySelector("a[href]");
  return Boolean(isLinked) || /^\s*[[*†‡§]/.test(textOf(element)) || /[.,;:!?"”]$/.test(textBefore.slice(-1));
}
