// What the menu and the notice have in common.

/** Orca misses a focus that is there before the page has loaded. */
const LOADED_MS = 200;

/**
 * Escape closes the window, and the focus starts on a button.
 * @param {HTMLElement} button
 */
export function settleOn(button) {
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("load", () =>
    setTimeout(() => document.activeElement === document.body && button.focus(), LOADED_MS),
  );
}
