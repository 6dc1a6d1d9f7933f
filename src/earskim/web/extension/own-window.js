// What the menu and the notice have in common.

/** Orca misses a move of the focus until it has taken in the new page. */
const LOADED_MS = 600;

/**
 * The focus goes to a button, which Enter presses even before that. Escape closes the window.
 * @param {HTMLElement} button
 */
export function settleOn(button) {
  const isUnfocused = () => document.activeElement === document.body;
  addEventListener("load", () => setTimeout(() => isUnfocused() && button.focus(), LOADED_MS));
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
    else if (key === "Enter" && isUnfocused()) button.click();
  });
}
