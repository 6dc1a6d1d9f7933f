// Shows messages. Each goes to one channel only: the live region, or a caption that no screen reader announces.

import { create } from "../core/dom.js";
import { settled } from "./loading.js";
import { activePanel } from "./stage.js";

let count = 0;

/**
 * @param {string} text
 * @param {boolean} isLive
 */
export function showMessage(text, isLive) {
  const turn = ++count;
  if (isLive) settled.then(() => turn === count && show(text, true));
  else show(text, false);
}

/** @type {typeof showMessage} */
function show(text, isLive) {
  for (const region of document.querySelectorAll(".messages > *")) region.replaceChildren();
  const messages = (activePanel() ?? document).querySelector(".messages");
  // A new element makes a repeated message count as a change.
  if (text) messages?.querySelector(isLive ? "[aria-live]" : ".caption")?.append(create("p", {}, text));
}

/** Live regions have to be in the page before their first message. */
export function addMessageRegions() {
  for (const messages of document.querySelectorAll(".messages")) {
    messages.append(create("div", { ariaLive: "polite" }), create("div", { className: "caption" }));
  }
}
