// Reads the page as it is drawn, and cuts it into blocks. A block's text may lie in any number of nodes.

import { Block } from "./block.js";
import {
  drawnChildren,
  fieldDescriptions,
  isElement,
  isField,
  isHeading,
  isNeverText,
  isNoteMark,
  isText,
  pictureName,
  textNodes,
  whyStaying,
} from "./elements.js";

/** @typedef {"links" | "controls" | "code" | "quotations" | "images" | "text"} Staying What stays, as a label says it. */
/**
 * @typedef {object} Setting What an element hands down to its children.
 * @property {HTMLElement} holder The nearest element that is drawn as a block.
 * @property {"paragraph" | "heading" | "list_item" | "caption"} kind
 * @property {number} listDepth
 * @property {string | null} language
 * @property {Staying} [staying]
 * @property {"note_mark" | "deleted"} [aside]
 * @property {boolean} [keepsLines]
 * @property {boolean} [isFlat] All within it is a part of the line around it.
 */

/** To the engine, a line break that the author meant. */
const LINE_BREAK = "\u2028";
const PARAGRAPH_BREAK = /(?<=\n[^\S\n]*\n)(?=[^\n])/;
const LONGEST_BLOCK = 12_000;
const LONGEST_INLINE_BOX = 120;
const LONGEST_DROP_CAP = 40;
const INLINE = /^(inline|contents|ruby|math)/;

/** @param {HTMLElement} element */
export function isUnheard(element, style = getComputedStyle(element)) {
  const isHidden = style.display === "none" || style.visibility !== "visible" || style.contentVisibility === "hidden";
  return isHidden || element.getAttribute("aria-hidden") === "true";
}

export class Survey {
  /** @type {Block[]} */
  blocks = [];
  /** @type {HTMLElement[]} These may be shown later, with no change but to an attribute. */
  unheard = [];
  /** @type {(Document | ShadowRoot)[]} */
  roots = [];
  /** @type {HTMLElement[]} */
  frames = [];
  /** @type {Block | undefined} */
  #open;
  /** @type {Set<Element>} */
  #descriptions = new Set();
  #original;
  #ignored;

  /**
   * @param {(node: Text) => string} original What a node says when it is not skimmed.
   * @param {Element} ignored
   */
  constructor(original, ignored) {
    this.#original = original;
    this.#ignored = ignored;
    this.#enter(document);
    const holder = document.documentElement;
    if (holder) this.#visit(holder, { holder, kind: "paragraph", listDepth: 0, language: null });
    this.blocks = this.blocks.filter((block) => block.text.trim());
    for (const [number, block] of this.blocks.entries()) block.follow(this.blocks[number - 1]);
  }

  /** @param {Document | ShadowRoot} root */
  #enter(root) {
    this.roots.push(root);
    for (const element of fieldDescriptions(root)) this.#descriptions.add(element);
  }

  /** @param {Element} element */
  #textOf = (element) => Array.from(textNodes(element), this.#original).join("");

  /** @param {Element} element */
  #lengthOf = (element) => {
    let length = 0;
    for (const node of textNodes(element)) {
      if (node.parentElement && !isNeverText(node.parentElement)) length += this.#original(node).trim().length;
    }
    return length;
  };

  /** @param {Setting} setting */
  #block(setting) {
    if (!this.#open) {
      this.#open = new Block(setting);
      this.blocks.push(this.#open);
    }
    return this.#open;
  }

  /**
   * @param {HTMLElement} element
   * @param {Setting} outer
   */
  #visit(element, outer) {
    const name = element.localName;
    if (name === "rt" || name === "rp") return this.#open?.annotate([...textNodes(element)], this.#original);
    if (element === this.#ignored || (isNeverText(element) && !(name === "svg" && pictureName(element)))) return;
    const style = getComputedStyle(element);
    if (isUnheard(element, style)) return void this.unheard.push(element);
    const flow = outer.isFlat ? "flat" : this.#flow(element, style);
    const around = this.#open;
    if (flow === "block" || flow === "apart") this.#open = undefined;
    const setting = this.#setting(element, style, outer, flow);
    if (!this.#addLeaf(element, setting)) {
      if (element.shadowRoot) this.#enter(element.shadowRoot);
      const isShut = name === "details" && !element.hasAttribute("open");
      for (const child of isShut ? element.querySelectorAll(":scope > summary") : drawnChildren(element)) {
        if (isText(child)) this.#addText(child, setting);
        else if (isElement(child)) this.#visit(child, setting);
      }
    }
    if (flow === "block") this.#open = undefined;
    else if (flow === "apart") this.#open = around;
  }

  /**
   * A sentence must not be cut at a drop capital, an icon or a side note: half of one may say the opposite.
   * @param {HTMLElement} element
   * @param {CSSStyleDeclaration} style
   * @returns {"inline" | "flat" | "apart" | "block"}
   */
  #flow(element, style) {
    const { display } = style;
    if (display.startsWith("inline-")) {
      return element.localName === "div" && !this.#open?.text.trim() ? "block" : this.#flatIfShort(element);
    }
    if (INLINE.test(display)) return "inline";
    if (style.float === "none" && style.position !== "absolute" && style.position !== "fixed") return "block";
    return element.localName === "span" && this.#lengthOf(element) <= LONGEST_DROP_CAP ? "flat" : "apart";
  }

  /** @param {HTMLElement} element */
  #flatIfShort(element) {
    return this.#lengthOf(element) <= LONGEST_INLINE_BOX ? "flat" : "inline";
  }

  /**
   * @param {HTMLElement} element
   * @param {CSSStyleDeclaration} style
   * @param {Setting} outer
   * @param {string} flow
   * @returns {Setting}
   */
  #setting(element, style, outer, flow) {
    const setting = { ...outer, isFlat: flow === "flat", keepsLines: /^(pre|break)/.test(style.whiteSpace) };
    setting.staying ??= this.#descriptions.has(element) ? "text" : whyStaying(element, style, this.#lengthOf);
    if (isNoteMark(element, this.#open?.text ?? "", this.#textOf)) {
      setting.aside = "note_mark";
      // Without its brackets, a link such as "citation needed" would join the sentence.
      if (element.querySelector("a[href]")) setting.staying ??= "links";
    } else if (style.textDecorationLine.includes("line-through")) setting.aside ??= "deleted";
    if (flow === "block" || flow === "apart") {
      setting.holder = element;
      setting.language = element.getAttribute("lang") || outer.language;
      if (element.localName === "figcaption") setting.kind = "caption";
      if (element.matches('li, [role="listitem"]'))
        [setting.kind, setting.listDepth] = ["list_item", outer.listDepth + 1];
    }
    if (isHeading(element)) [setting.kind, setting.staying] = ["heading", "text"];
    return setting;
  }

  /**
   * False for an element whose children are to be read.
   * @param {HTMLElement} element
   * @param {Setting} setting
   */
  #addLeaf(element, setting) {
    const name = element.localName;
    if (isField(element)) this.#block(setting).hasField = true;
    else if (name === "iframe" || name === "frame") this.frames.push(element);
    else if (name === "br") {
      if (this.#open?.text.slice(-80).match(/\u2028\s*$/)) this.#open = undefined;
      else this.#open?.add(LINE_BREAK, setting);
    } else if (name === "img" || name === "svg" || name === "math") {
      const words = name === "math" ? this.#textOf(element) : pictureName(element);
      if (words?.trim()) this.#block(setting).add(words, { ...setting, staying: setting.staying ?? "images" });
    } else return false;
    return true;
  }

  /**
   * @param {Text} node
   * @param {Setting} setting
   */
  #addText(node, setting) {
    const source = this.#original(node);
    if (!source || (!this.#open && !source.trim())) return;
    let from = 0;
    for (const paragraph of setting.keepsLines ? source.split(PARAGRAPH_BREAK) : [source]) {
      if (from) this.#open = undefined;
      const text = setting.keepsLines ? paragraph.replaceAll("\n", LINE_BREAK) : paragraph;
      for (let start = 0; start < text.length; ) {
        const block = this.#block(setting);
        const cut = cutAfter(text, start + Math.max(0, LONGEST_BLOCK - block.text.length));
        block.add(text.slice(start, cut), setting, {
          node,
          source,
          from: from + start,
          keepsLines: setting.keepsLines,
        });
        if (cut) this.#open = undefined;
        start = cut ?? text.length;
      }
      from += text.length;
    }
  }
}

/**
 * The end of the first sentence that ends past an offset.
 * @param {string} text
 * @param {number} offset
 */
function cutAfter(text, offset) {
  const stop = offset < text.length ? /\p{Ll}{4}[.!?]\s+(?=\p{Lu})|[。！？]/u.exec(text.slice(offset)) : null;
  return stop ? offset + stop.index + stop[0].length : undefined;
}
