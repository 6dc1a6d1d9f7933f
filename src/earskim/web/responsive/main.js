// Watches for all that can change a value or a text. `npm run build` makes text-summary.min.js from this.

import { MARK } from "./blocks.js";
import { openAround, summarizeAll } from "./page.js";
import { snippet } from "./snippet.js";
import { addStyle } from "./style.js";
import { findTargets } from "./targets.js";

/** Media features that can change with no resize. Sheets from other origins cannot be asked which ones they use. */
const MEDIA = "prefers-color-scheme:dark prefers-reduced-motion prefers-contrast forced-colors hover";

/** @type {Set<Node | null>} */
const changed = new Set();
const containers = new WeakSet();
const sizes = new ResizeObserver(refreshBeforePaint);
const mutations = new MutationObserver(take);
let frame = 0;

/** @param {MutationRecord[]} records */
function take(records) {
  for (const { target, attributeName, oldValue } of records) {
    if (!attributeName || attributeName === MARK)
      for (let at = /** @type {Node | null} */ (target); at; at = at.parentNode) changed.add(at);
    // Animations rewrite a style attribute in every frame, and seldom with anything that matters here.
    if (
      attributeName !== "style" ||
      /--|display/.test(`${oldValue}${/** @type {Element} */ (target).getAttribute("style")}`)
    )
      refreshBeforePaint();
  }
}

function refreshBeforePaint() {
  frame ||= requestAnimationFrame(refresh);
}

function refresh() {
  take(mutations.takeRecords());
  cancelAnimationFrame(frame);
  frame = 0;
  const targets = findTargets((container) => {
    if (!containers.has(container)) sizes.observe(container);
    containers.add(container);
  });
  // Where a custom property cannot be kept from inheriting, the page stays whole.
  summarizeAll("registerProperty" in CSS ? targets : [], changed, refresh);
  changed.clear();
  // Those were our own.
  mutations.takeRecords();
}

if (!Object.hasOwn(window, "textSummary")) {
  Object.assign(window, { textSummary: { snippet, refresh } });
  addStyle();
  mutations.observe(document, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  for (const name of ["resize", "hashchange", "change"]) addEventListener(name, refreshBeforePaint, true);
  for (const feature of MEDIA.split(" ")) matchMedia(`(${feature})`).onchange = refreshBeforePaint;
  // A style sheet may have arrived. The window never hears of that.
  document.addEventListener("load", refreshBeforePaint, true);
  // At once, since a tab in the background has no frames.
  document.addEventListener("readystatechange", refresh);
  addEventListener("beforematch", ({ target }) => {
    openAround(/** @type {Node} */ (target));
    refresh();
  });
  // A search matches nothing across the edge of hidden text, so it gets the full text first where we can tell.
  addEventListener("keydown", ({ key, ctrlKey, metaKey, defaultPrevented }) => {
    if (!defaultPrevented && (key === "F3" || ((ctrlKey || metaKey) && key === "f"))) {
      openAround();
      refresh();
    }
  });
  refreshBeforePaint();
}
