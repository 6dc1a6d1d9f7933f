// Acts on one element by script, as a screen reader does, which reaches it whatever covers it.

const TAKES_NO_TYPING = /^(date|time|month|week|color|range)/;

/** @param {HTMLElement} element @param {string[]} types */
function point(element, types) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const options = { bubbles: true, cancelable: true, composed: true, clientX: x + width / 2, clientY: y + height / 2 };
  for (const type of types) {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    element.dispatchEvent(new Kind(type, { ...options, pointerType: "mouse", detail: 1, view: window }));
  }
}

/** @param {HTMLElement} element @param {string[]} types */
function announce(element, types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** Scripts often listen on the element around the words, inside the one that has the role. @param {HTMLElement} element */
export function wordsOf(element) {
  if (element.matches("a, button, input, summary")) return element;
  const texts = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (texts.currentNode.nodeValue?.trim()) return texts.currentNode.parentElement ?? element;
  return element;
}

/** @type {Record<string, (element: any, value?: any) => unknown>} */
export const ACTIONS = {
  show(element) {
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
  },
  focus(element) {
    ACTIONS.show(element);
    // A slider that a script draws has its keys on the handle inside.
    (element.tabIndex < 0 && !element.isContentEditable
      ? (element.querySelector("[tabindex]") ?? element)
      : element
    ).focus();
  },
  hover(element) {
    point(wordsOf(element), ["pointerover", "mouseover", "mouseenter", "mousemove"]);
  },
  scroll(element) {
    element.scrollTop = element.scrollHeight;
  },
  /** To the top of the window, so that the end of its list is in view and the page fetches more. */
  raise(element) {
    element.scrollIntoView({ block: "start", behavior: "instant" });
  },
  click(element) {
    const target = wordsOf(element);
    ACTIONS.show(element);
    point(target, ["pointerover", "mouseover", "pointerdown", "mousedown"]);
    element.focus();
    point(target, ["pointerup", "mouseup", "click"]);
  },
  /** Gives whether typing would now replace its contents. Without the focus the words would go into some other field. */
  select(element) {
    ACTIONS.focus(element);
    if (TAKES_NO_TYPING.test(element.type ?? "") || element.getRootNode().activeElement !== element) return false;
    if (element.select) element.select();
    else getSelection()?.selectAllChildren(element);
    return true;
  },
  fill(element, /** @type {string} */ text) {
    const key = { bubbles: true, composed: true, key: text.at(-1) ?? "Backspace" };
    if (ACTIONS.select(element)) {
      element.dispatchEvent(new KeyboardEvent("keydown", key));
      document.execCommand(text ? "insertText" : "delete", false, text);
      element.dispatchEvent(new KeyboardEvent("keyup", key));
    } else if (TAKES_NO_TYPING.test(element.type ?? "")) {
      element.value = text;
      announce(element, ["input"]);
    }
    ACTIONS.commit(element);
  },
  commit(element) {
    announce(element, ["change"]);
  },
  choose(element, /** @type {number[]} */ places) {
    ACTIONS.focus(element);
    for (const option of element.options) option.selected = places.includes(option.index);
    announce(element, ["input", "change"]);
  },
  play(element, /** @type {boolean} */ isOn) {
    for (const other of element.ownerDocument.querySelectorAll("audio, video")) other.pause();
    // The next look finds it paused if it cannot play.
    if (isOn) element.play().catch(() => {});
  },
};
