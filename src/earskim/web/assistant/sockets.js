// Keeps the messages that socket-tap.js offers until assistant/browser/worlds.py has judged them.

/** @type {Map<number, EventTarget>} */
const tickets = new Map();
/** Number, address, text, and whether the user has just acted. @type {unknown[][]} */
const untold = [];
let count = 0;
let unjudged = 0;
let isLeaving = false;
let wake = () => {};

addEventListener("pagehide", () => {
  isLeaving = true;
});
addEventListener("earskim-sends", (event) => {
  const ticket = /** @type {Text} */ (/** @type {FocusEvent} */ (event).relatedTarget);
  if (isLeaving) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  tickets.set(++count, ticket);
  untold.push([count, ...JSON.parse(ticket.data), navigator.userActivation.isActive]);
  unjudged++;
  wake();
});

/** Waits for some. Asking again shows that the last ones have been judged. */
export async function nextMessages() {
  unjudged = untold.length;
  if (!untold.length) {
    await new Promise((resolve) => {
      wake = () => resolve(null);
    });
  }
  return untold.splice(0);
}

export function hasUnjudged() {
  return unjudged > 0;
}

/** Gives false if the socket has closed in the meantime. @param {number} number @param {boolean} allow */
export function passMessage(number, allow) {
  const ticket = tickets.get(number);
  tickets.delete(number);
  return !!ticket?.dispatchEvent(new Event(allow ? "send" : "drop", { cancelable: true }));
}
