// A skim must never be quoted, saved, copied or printed as if it were the text. So while the page or the browser acts on
// what the user did, the full text is put back. It is gone again before the next frame, so no screen reader gets it.

/** A tab that is out of sight has no frames. */
const LONGEST_MS = 100;
/** These lead somewhere, and the browser has to find that place in the page as it is shown. */
const REAL_LINK = 'a[href]:not([href="#"], [href^="javascript:"])';

/**
 * @param {import("./skimmer.js").Skimmer} skimmer
 * @param {() => void} onCopy Called if more was copied than is shown.
 */
export function lendFullText(skimmer, onCopy) {
  /** @param {Event} event */
  function lend(event) {
    if (!skimmer.isOn || !event.isTrusted) return;
    const isLink = event.composedPath().some((each) => each instanceof Element && each.matches(REAL_LINK));
    if (isLink && event.type === "click") return;
    const selected = event.type === "copy" ? String(getSelection()) : "";
    skimmer.lend(true);
    if (selected && selected !== String(getSelection())) onCopy();
    const frame = requestAnimationFrame(takeBack);
    const timer = setTimeout(takeBack, LONGEST_MS);
    function takeBack() {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      skimmer.lend(false);
    }
  }
  for (const type of ["click", "dblclick", "submit", "copy"]) addEventListener(type, lend, true);
  addEventListener("beforeprint", () => skimmer.lend(true), true);
  addEventListener("afterprint", () => skimmer.lend(false), true);
}
