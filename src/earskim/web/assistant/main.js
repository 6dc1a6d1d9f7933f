// Runs in a world of its own in each frame, which the page's scripts can neither see nor change.
// assistant/browser/worlds.py calls it.

import { ACTIONS, wordsOf } from "./actions.js";
import { aim, aimInto, hasMissed } from "./aiming.js";
import { tidy } from "./controls.js";
import { elementOf, numberOf, parentOf } from "./identity.js";
import { isNewlyBusy, isStillSince, knownRoots, rest, takeBusy } from "./resting.js";
import { snapshot } from "./snapshot.js";
import { nextMessages, passMessage } from "./sockets.js";

const LONGEST_NAME = 60;
const MOST_HIDDEN = 1000;
/** A page with fewer parts is walked again at every look, which also catches what no event tells of. */
const MANY_PARTS = 500;
const identity = crypto.getRandomValues(new Uint32Array(1))[0] || 1;
/** @type {WeakSet<EventTarget>} */
const listening = new WeakSet();
/** @type {WeakSet<EventTarget>} */
const wantingKeys = new WeakSet();
addEventListener("earskim-listens", (event) => listening.add(event.composedPath()[0]), true);
addEventListener("earskim-wants-keys", (event) => wantingKeys.add(event.composedPath()[0]), true);

/** @type {{ field: HTMLInputElement, value: string, hasInput: boolean } | null} */
let typing = null;
addEventListener("input", () => typing && Object.assign(typing, { hasInput: true }), true);

let values = "";
let revision = 0;
let last = { time: 0, parts: 0, address: "", revision };

/** Rises when any field changes, hidden ones and passwords too, or where it would be sent. */
function revisionOfValues() {
  const fields = knownRoots().flatMap((root) => [...root.querySelectorAll("input, textarea, select")]);
  const now = JSON.stringify(
    fields.map((/** @type {any} */ field) => [field.value, field.checked, field.form?.getAttribute("action")]),
  );
  if (now !== values) revision++;
  values = now;
  return revision;
}

/** @param {Element} element */
function isShown(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/** The numbers of the hidden elements that have short words of their own, by those words. */
function hiddenTexts() {
  const hidden = [...document.querySelectorAll("body *:not(option, script, style)")]
    .filter((element) => (element.lastChild?.nodeValue?.trim() || element.matches("a, button")) && !isShown(element))
    .map((element) => /** @type {const} */ ([tidy(element.textContent), element]))
    .filter(([text]) => text.length <= LONGEST_NAME);
  return [...new Map(hidden.reverse())].slice(-MOST_HIDDEN).map(([text, element]) => [text, numberOf(element)]);
}

/** What a pointer must be over to show a hidden element, if anything does: the words just before its box. @param {Element} element */
function lidOf(element) {
  let box = element;
  for (let outer = parentOf(box); outer && !isShown(outer); outer = parentOf(box)) box = outer;
  if (isShown(box)) return element;
  let lid = box.previousElementSibling;
  while (lid && !isShown(lid)) lid = lid.previousElementSibling;
  return lid ?? parentOf(box) ?? element;
}

Object.assign(globalThis, {
  earskim: {
    identity: () => identity,
    elementOf,
    hiddenTexts,
    rest,
    isNewlyBusy,
    hasMissed,
    nextMessages,
    passMessage,

    isAsLastSeen: () =>
      last.parts > MANY_PARTS &&
      isStillSince(last.time) &&
      last.address === location.href &&
      last.revision === revisionOfValues(),

    look() {
      const seen = snapshot(listening);
      last = {
        time: performance.now(),
        parts: seen.parts.length,
        address: location.href,
        revision: revisionOfValues(),
      };
      let focus = document.activeElement;
      while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
      return JSON.stringify({
        ...seen,
        identity,
        revision,
        address: location.href,
        title: document.title,
        language: document.documentElement?.lang ?? "",
        focus: focus ? numberOf(focus) : 0,
        is_busy: takeBusy(),
      });
    },

    /** With what the style sheets hide marked as hidden. */
    markup() {
      const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
      const copies = copy.querySelectorAll("body *");
      document.querySelectorAll("body *").forEach((element, place) => {
        if (getComputedStyle(element).display === "none") copies[place].setAttribute("hidden", "");
      });
      return copy.outerHTML;
    },

    /** @param {number} number @param {string} action @param {unknown} value */
    act(number, action, value) {
      const element = elementOf(number);
      last.parts = 0;
      if (element) ACTIONS[action](element, value);
      return !!element;
    },

    /** Selects a field's contents, if it listens for keys and so needs real ones. @param {number} number */
    readyForKeys(number) {
      const field = elementOf(number);
      if (!field || !wantingKeys.has(field) || !ACTIONS.select(field)) return false;
      typing = { field: /** @type {HTMLInputElement} */ (field), value: "", hasInput: false };
      typing.value = typing.field.value;
      return true;
    },

    /** A field may refuse every key, and still take its value from a script. */
    tookKeys() {
      if (!typing || !(typing.hasInput || typing.field.value !== typing.value)) return false;
      ACTIONS.commit(typing.field);
      return true;
    },

    /** @param {number} number @param {boolean} isPress */
    aim(number, isPress) {
      const element = elementOf(number);
      const target = element && (isPress ? element : lidOf(element));
      return target && aim(target, wordsOf(/** @type {HTMLElement} */ (target)), isPress);
    },

    /** @param {number} number @param {number[]} point @param {boolean} isPress */
    aimInto(number, point, isPress) {
      const frame = elementOf(number);
      return frame && aimInto(frame, point, isPress);
    },
  },
});
