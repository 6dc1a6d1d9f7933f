// The script's own rules. A constructed sheet needs nothing from a page's content security policy.

import { SKIM, SUMMARY } from "./amounts.js";
import { TOGGLE } from "./control.js";
import { BOX } from "./cutting.js";

export const EMPTIED = "data-text-cut";
export const WAITING = "data-text-wait";

export function addStyle() {
  const sheet = new CSSStyleSheet();
  const rules = [
    `@property ${SUMMARY}{syntax:"*";inherits:false}@property ${SKIM}{syntax:"*";inherits:false}`,
    // In a layer, an important rule beats the page's own, such as Bootstrap's for [hidden], and any other rule yields.
    `@layer{.${TOGGLE}{display:block;min-height:24px;margin-block:.5em}`,
    `@media print{${BOX}{display:inline!important;content-visibility:visible!important}.${TOGGLE}{display:none!important}}`,
    // Find-in-page skips what is not displayed, so hidden text keeps a box that is out of the flow.
    `@media screen{${BOX}[hidden]{display:${"onbeforematch" in document.documentElement ? "block" : "none"}!important;`,
    `position:absolute;visibility:visible}`,
    // So does an emptied element. As it is still a list item, the numbers of the others stay true.
    `[${EMPTIED}]{position:absolute!important;visibility:hidden!important;contain:strict;transition:none!important}`,
    `[${WAITING}]{opacity:0!important}}}`,
  ];
  sheet.replaceSync(rules.join(""));
  document.adoptedStyleSheets.push(sheet);
}
