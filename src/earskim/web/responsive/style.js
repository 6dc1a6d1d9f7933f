// The script's own rules. A constructed sheet needs nothing from a page's content security policy.

import { SKIM, SUMMARY } from "./amounts.js";
import { TOGGLE } from "./control.js";
import { BOX } from "./cutting.js";

export const EMPTIED = "data-text-cut";
export const WAITING = "data-text-wait";

const sheet = new CSSStyleSheet();

/** A page may replace the list of adopted sheets, so this is called before each use. */
export function ensureStyle() {
  if (document.adoptedStyleSheets.includes(sheet)) return;
  const forced = (/** @type {string} */ rules) => rules.replace(/[;}]/g, "!important$&");
  sheet.replaceSync(
    `@property ${SUMMARY}{syntax:"*";inherits:false}@property ${SKIM}{syntax:"*";inherits:false}` +
      // In a layer, an important rule beats the page's own, such as Bootstrap's for [hidden], and any other rule yields.
      `@layer{.${TOGGLE}{display:block;min-height:24px;margin-block:.5em}${BOX}:empty::before{content:""}@media print{` +
      forced(`${BOX}{display:inline;content-visibility:visible}.${TOGGLE}{display:none}`) +
      "}@media screen{" +
      // Find-in-page skips what is not displayed, so hidden text keeps a box that is out of the flow. So does an
      // emptied element, and as an item is then still an item, the numbers of a list stay true.
      forced(
        `${BOX}[hidden],[${EMPTIED}]{position:absolute;inset:0;contain:strict;transition:none;` +
          "width:0;height:0;min-width:0;min-height:0;margin:0;padding:0;border:0}" +
          `${BOX}[hidden]{display:${"onbeforematch" in document ? "block" : "none"};visibility:visible}` +
          `[${EMPTIED}]{visibility:hidden}[${WAITING}]{visibility:hidden;contain:strict}`,
      ) +
      "}}",
  );
  document.adoptedStyleSheets.push(sheet);
}
