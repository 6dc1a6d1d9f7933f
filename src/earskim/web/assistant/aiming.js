// Finds where the real pointer must go to reach an element, and stops its press if something else has got there first.

import { parentOf } from "./identity.js";

/** The browser draws these itself, or takes the place of a press for a value. */
const NO_POINTER =
  "select, option, audio, video, [role=slider], [type=range], [type=color], [type=file], [type^=date], [type=time]";
const CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=checkbox], [onclick]";
const GUARD_MS = 2000;

/** @type {{ element: Element, until: number, outcome: string, place?: string } | null} */
let shot = null;

for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
  addEventListener(type, guard, true);
}

/** @param {Element} element */
function placeOf(element) {
  const { x, y } = element.getBoundingClientRect();
  return `${x} ${y}`;
}

/** @param {Event} event */
function guard(event) {
  if (!shot || !event.isTrusted) return;
  // The release was late, or a dialog kept us from ending the guard.
  if (performance.now() > shot.until) {
    shot.until = 0;
    return;
  }
  const isOn = event.composedPath().includes(shot.element);
  shot.outcome ||= isOn ? "hit" : "missed";
  if (shot.outcome === "hit" && isOn) {
    // What follows, such as a label's click on its field, is the page's own doing.
    if (event.type === "click") shot.until = 0;
    shot.place ??= placeOf(shot.element);
  } else {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** Whether a press there is on the element, and not on a cover or on a control inside it. @param {Element} element @param {number[]} point */
function reaches(element, [x, y]) {
  let found = document.elementFromPoint(x, y);
  while (found?.shadowRoot) {
    const inner = found.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === found) break;
    found = inner;
  }
  // Words that are handed to a slot are found as their host.
  if (found?.shadowRoot?.contains(element)) return !!element.querySelector("slot");
  while (found && found !== element && !found.matches(CONTROLS)) found = parentOf(found);
  return found === element;
}

/**
 * Null if only a script can press it.
 * @param {Element} element @param {Element} words The part of it to try first. @param {boolean} isPress
 */
export async function aim(element, words, isPress) {
  if (element.matches(NO_POINTER)) return null;
  const find = () =>
    [...[...words.getClientRects()].slice(0, 2), element.getBoundingClientRect()]
      .map(({ x, y, width, height }) => [Math.floor(x + width / 2), Math.floor(y + height / 2)])
      .find((point) => reaches(element, point));
  if (!find()) {
    // The middle is clear of bars that stick to the edges.
    words.scrollIntoView({ block: "center", behavior: "instant" });
    // The browser sends a press to the frame that it last drew there.
    if (top !== window || window.length) await new Promise((resolve) => setTimeout(resolve, 80));
  }
  const point = find() ?? null;
  shot = point && isPress ? { element, until: performance.now() + GUARD_MS, outcome: "" } : null;
  return point;
}

/** The same for a point inside a frame. @param {HTMLElement} frame @param {number[]} inner @param {boolean} isPress */
export function aimInto(frame, inner, isPress) {
  const { x, y, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const point = [
    x + frame.clientLeft + Number.parseFloat(paddingLeft) + inner[0],
    y + frame.clientTop + Number.parseFloat(paddingTop) + inner[1],
  ];
  if (Math.abs(width - frame.offsetWidth) > 1 || !reaches(frame, point)) return null;
  if (isPress) shot = { element: frame, until: performance.now() + GUARD_MS, outcome: "" };
  return point;
}

/** Ends the guard. */
export function hasMissed() {
  const last = shot;
  shot = null;
  // The press took the focus from a field, whose list closed, and the element slid away before the release.
  if (last?.outcome === "hit" && last.until && last.element.checkVisibility() && last.place !== placeOf(last.element)) {
    /** @type {HTMLElement} */ (last.element).click?.();
  }
  return last?.outcome === "missed";
}
