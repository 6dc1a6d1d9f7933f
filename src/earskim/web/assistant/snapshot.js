// The page as a list of texts and controls in reading order, with the boxes that hold them.
// Roles and names are the browser's own, from its accessibility tree. assistant/page/model.py has the same fields.

import { describe, hasStandIn, kindOf, tidy } from "./controls.js";
import { findCover, markNew } from "./covers.js";
import { isRowAction } from "./hovering.js";
import { numberOf } from "./identity.js";
import { regionsOf } from "./layout.js";
import { knownRoots, watch } from "./resting.js";

/** @typedef {import("./controls.js").Control} Control */
/** @typedef {{ id: number, kind: string, name: string, [fact: string]: unknown }} Part */
/**
 * @typedef {object} Setting What the ancestors say.
 * @property {{ region?: string, level?: number, is_live?: boolean, is_tip?: boolean, is_header?: boolean, is_struck?: boolean, column?: string }} facts
 * @property {string} path
 * @property {boolean} [isPointer]
 * @property {boolean} [isAction] Hidden until the pointer is on its row.
 * @property {boolean} [isMute]
 * @property {boolean} [isLabel]
 * @property {boolean} [isRow]
 * @property {Map<Element, string> | null} [layout] Of the nearest table, if that lays out the page.
 */

const MOST_PARTS = 20_000;
const LONGEST_CLICKABLE = 300;
const SMALLEST_FRAME = 10;
const SILENT = new Set(["script", "style", "noscript", "template", "datalist"]);
const IN_TREE = /^(a|button|input|img|h[1-6]|nav|header|footer|aside|main|search|dialog|output)$/;
/** @type {Record<string, string>} */
const ROLES = { a: "link", button: "button" };
const REGIONS = /^(navigation|banner|contentinfo|complementary|main|search|dialog|alertdialog)$/;
const MESSAGES = ".alert, .flash, .toast, li.success, li.error";
const CONTROLS = "a[href], button, input, select, textarea";

/** @param {Element} element @returns {Iterable<Node>} */
function childrenOf(element) {
  if (element.localName === "details" && !element.hasAttribute("open")) {
    return element.querySelectorAll(":scope > summary");
  }
  if (element.shadowRoot) watch(element.shadowRoot);
  const slotted = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes() : [];
  return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
}

/** @param {HTMLTableCellElement} cell */
function isAllBold(cell) {
  return !cell.querySelector("a") && tidy(cell.querySelector("b, strong")?.textContent) === tidy(cell.textContent);
}

/** @param {HTMLTableCellElement} cell */
function columnOf(cell) {
  const head = cell.closest("table")?.rows[0];
  if (!head || head === cell.parentElement) return "";
  const isBold = head.cells.length > 2 && [...head.cells].every(isAllBold);
  const isHead = isBold || head.cells[head.cells.length - 1]?.localName === "th";
  return isHead ? tidy(head.cells[cell.cellIndex]?.textContent).replace(/ ?:$/, "") : "";
}

class Walk {
  /** @type {Part[]} */
  parts = [];
  /** First part, end, series and tag. Boxes with the same path from the root are a series. @type {unknown[][]} */
  boxes = [];
  /** @type {Map<string, number>} */
  paths = new Map();
  line = 0;
  /** The text that the next words run on from. @type {Part | null} */
  run = null;

  /** @param {WeakSet<EventTarget>} listening */
  constructor(listening) {
    this.listening = listening;
  }

  /** @param {Part} part @param {Setting} setting */
  add(part, setting) {
    this.parts.push(Object.assign(part, setting.facts, { line: this.line }));
    this.run = null;
  }

  /** @param {Node} node @param {Setting} setting */
  text(node, setting) {
    const words = node.nodeValue ?? "";
    // A form that asks one question a page has its label for a heading.
    if (setting.isMute || (setting.isLabel && setting.facts.level !== 1)) return;
    if (this.run) this.run.name += words;
    else if (tidy(words)) {
      const part = { id: numberOf(node), kind: "text", name: words };
      this.add(part, setting);
      this.run = part;
    }
  }

  /** @param {Control} element @param {Setting} outer */
  element(element, outer) {
    const tag = element.localName;
    if (SILENT.has(tag) || element.ariaHidden === "true" || element.inert || this.parts.length > MOST_PARTS) return;
    if (tag === "select" && hasStandIn(element)) return;
    const style = getComputedStyle(element);
    const isHidden = style.display === "none" || style.visibility !== "visible";
    const isAction = (outer.isAction && style.display !== "none") || (isHidden && isRowAction(element));
    if (style.display === "none" && !isAction) return;
    // The tree has no role for what is hidden.
    const role = isAction
      ? element.role || (ROLES[tag] ?? "")
      : IN_TREE.test(tag) || element.role
        ? element.computedRole
        : "";
    const kind = kindOf(element, role);
    const labelled = /** @type {Control | null} */ (/** @type {{ control?: unknown }} */ (element).control);
    const isPointer = style.cursor === "pointer";
    const isClickable =
      !kind && !labelled && tag !== "body" && (this.listening.has(element) || (isPointer && !outer.isPointer));
    const isStruck = style.textDecorationLine.includes("line-through");
    const isBlock = tag === "br" || !/^(inline|contents)/.test(style.display);
    const isBreak = isBlock && !outer.isRow && !kind;
    const parts = isBlock || isClickable || isStruck || style.display === "inline-block";
    if (parts) this.run = null;
    if (isBreak) this.line++;

    const step = `${outer.path}>${tag}.${tag === "li" || tag === "tr" ? "" : (element.classList[0] ?? "")}`;
    const path = step.replace(/[-_]\d+$/, "");
    if (!this.paths.has(path)) this.paths.set(path, this.paths.size);
    const layout = element instanceof HTMLTableElement ? regionsOf(element) : outer.layout;
    const isLayoutRow = tag === "tr" && !!layout;
    /** @type {Setting} */
    const setting = {
      facts: this.factsOf(element, layout?.get(element) ?? role, isStruck, outer),
      path: String(this.paths.get(path)),
      isPointer,
      isAction,
      isMute: (isHidden && !isAction) || role === "timer",
      isLabel: outer.isLabel || !!labelled,
      isRow: outer.isRow || (tag === "tr" && !isLayoutRow && !element.querySelector("table, p, h1, h2, h3")),
      layout,
    };
    const first = this.parts.length;
    if (kind && !(kind === "combobox" && element.querySelector("input"))) {
      if (!setting.isMute) this.control(element, kind, setting);
    } else if (tag === "iframe" || tag === "frame") this.frame(element, setting);
    else if (role === "image" || role === "img") {
      const name = tidy(element.computedName);
      if (name && !setting.isMute) this.add({ id: numberOf(element), kind: "image", name }, setting);
    } else {
      // A styled tick box is often a label for one that is hidden.
      if (labelled?.matches("[type=checkbox], [type=radio]") && !labelled.checkVisibility()) {
        this.add(describe(labelled, labelled.type, tidy(element.textContent)), setting);
      }
      this.children(element, setting);
    }
    const isTerm = tag === "dt" || (tag === "th" && element.nextElementSibling?.localName === "td");
    if (isTerm && this.run) this.run.name = this.run.name.replace(/[\s:]*$/, ":");
    if (isClickable && !setting.isMute && !setting.isLabel) this.mend(element, first, setting);
    const isCard = tag === "li" || tag === "article" || (kind === "link" && element.childElementCount > 0);
    if (this.parts.length > first + (isCard ? 0 : 1))
      this.boxes.push([first, this.parts.length, Number(setting.path), isLayoutRow ? "div" : tag]);
    if (parts) this.run = null;
    if (isBreak) this.line++;
  }

  /** @param {Control} element @param {string} role @param {boolean} isStruck @param {Setting} outer */
  factsOf(element, role, isStruck, outer) {
    const facts = { ...outer.facts };
    const tag = element.localName;
    if (REGIONS.test(role) && !facts.region?.endsWith("dialog")) facts.region = role;
    if (role === "heading") facts.level = Number(element.ariaLevel ?? tag[1]) || 2;
    if (role === "alert" || role === "status" || element.ariaLive || element.matches(MESSAGES)) {
      facts.is_live = true;
    }
    if (role === "tooltip") facts.is_tip = true;
    if (tag === "th" && !element.parentElement?.querySelector("td")) facts.is_header = true;
    if (isStruck) facts.is_struck = true;
    if (tag === "td") facts.column = columnOf(/** @type {HTMLTableCellElement} */ (/** @type {unknown} */ (element)));
    return facts;
  }

  /** @param {Element} element @param {Setting} setting */
  children(element, setting) {
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.TEXT_NODE) this.text(child, setting);
      else if (child.nodeType === Node.ELEMENT_NODE) this.element(/** @type {Control} */ (child), setting);
    }
  }

  /** @param {Control} element @param {string} kind @param {Setting} setting */
  control(element, kind, setting) {
    // The tree takes no name from an article inside a link.
    const own = setting.isAction
      ? element.ariaLabel || tidy(element.textContent) || element.title
      : element.computedName;
    const written = tidy(element.textContent);
    // A style's capitals would be spelt out by a voice.
    const name = tidy(own) === written.toUpperCase() ? written : tidy(own) || (kind === "link" ? written : "");
    const heading = element.querySelector("h1, h2, h3, h4, h5, h6");
    const title = tidy(heading?.textContent);
    if (kind === "link" && title && title !== written && !element.ariaLabel && this.card(element, setting)) return;
    const part = describe(element, kind, kind === "media" && !element.ariaLabel ? tidy(element.title) : name);
    this.add(heading ? Object.assign(part, { level: Number(heading.localName[1]) }) : part, setting);
    // The lists of a menu bar lie inside its items.
    if (kind !== "button" && kind !== "option") return;
    for (const list of element.querySelectorAll(":scope > ul")) this.element(/** @type {any} */ (list), setting);
  }

  /** A link around a whole card goes by its heading, and the rest is text. @param {Control} element @param {Setting} setting */
  card(element, setting) {
    const [first, boxes] = [this.parts.length, this.boxes.length];
    this.children(element, { ...setting, isPointer: true });
    const title = this.parts.slice(first).find((part) => part.level && part.kind === "text");
    if (title) Object.assign(title, describe(element, "link", title.name));
    else [this.parts.length, this.boxes.length] = [first, boxes];
    this.run = null;
    return !!title;
  }

  /** assistant/browser/splicing.py puts its contents here. @param {Control} element @param {Setting} setting */
  frame(element, setting) {
    if (setting.isMute || element.offsetHeight < SMALLEST_FRAME || element.offsetWidth < SMALLEST_FRAME) return;
    const address = /^https?:/.test(element.src) ? element.src : "";
    const name = tidy(element.title || element.ariaLabel) || (URL.parse(address)?.host ?? "");
    this.add({ ...describe(element, "frame", name), address }, setting);
  }

  /**
   * The tree leaves out a span or row that only a script makes clickable.
   * @param {Control} element @param {number} first @param {Setting} setting
   */
  mend(element, first, setting) {
    const inside = this.parts.slice(first);
    if (inside.reduce((sum, part) => sum + part.name.length, 0) > LONGEST_CLICKABLE) return;
    if (inside.length > 1) {
      const isRow = setting.isPointer || !element.querySelector(CONTROLS);
      // A row of mail starts with a tick box and a star.
      const title = inside.find((part) => part.kind !== "checkbox" && part.kind !== "button");
      if (isRow && title?.kind === "text") Object.assign(title, { kind: "link", is_mended: true });
    } else if (inside.length ? ["text", "image"].includes(inside[0].kind) : element.getBoundingClientRect().width) {
      const name = tidy(inside[0]?.name || element.ariaLabel || element.title);
      this.parts.length = first;
      const facts = { ...setting.facts, ...(inside[0]?.level ? { level: Number(inside[0].level) } : {}) };
      this.add({ ...describe(element, "button", name), is_mended: true }, { ...setting, facts });
    }
  }
}

/** @param {WeakSet<EventTarget>} listening Elements that have a listener for clicks. */
export function snapshot(listening) {
  const roots = knownRoots().length;
  const seen = walkPage(listening);
  // A dialog may lie in a shadow tree that the walk has only just found.
  const isMissed = knownRoots()
    .slice(roots)
    .some((root) => root.querySelector("dialog:modal, [aria-modal=true]"));
  const whole = isMissed ? walkPage(listening) : seen;
  markNew(whole.parts, whole.is_modal || whole.is_covered);
  return whole;
}

/** @param {WeakSet<EventTarget>} listening */
function walkPage(listening) {
  const { modal, isCovered } = findCover();
  const walk = new Walk(listening);
  const root = modal ?? document.body ?? document.documentElement;
  if (root) walk.element(/** @type {Control} */ (root), { facts: modal ? { region: "dialog" } : {}, path: "" });
  for (const part of walk.parts) part.name = tidy(part.name);
  return {
    parts: walk.parts,
    boxes: walk.boxes,
    is_modal: !!modal,
    is_covered: isCovered,
    is_cut: walk.parts.length > MOST_PARTS,
  };
}
