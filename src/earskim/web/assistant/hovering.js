// Finds the controls of a row that a style sheet shows only under the pointer, such as its delete button.

const MOST_ACTIONS = 6;
let known = { sheets: -1, selector: "" };

/** @param {CSSRuleList} rules @returns {string[]} */
function hoverSelectors(rules) {
  return [...rules].flatMap((/** @type {any} */ rule) => {
    if (!rule.selectorText) return rule.cssRules ? hoverSelectors(rule.cssRules) : [];
    const shows = rule.style?.visibility === "visible" || !["", "none", undefined].includes(rule.style?.display);
    const selector = rule.selectorText.replace(/(?<=[\w\])]):hover/g, "");
    return shows && selector !== rule.selectorText && CSS.supports(`selector(:is(${selector}))`) ? [selector] : [];
  });
}

/** @param {Element} element A hidden one. */
export function isRowAction(element) {
  if (!element.parentElement?.closest("li, tr, [role=row]") || element.closest("nav, header")) return false;
  if (element.matches("ul, :has(ul)") || element.querySelectorAll("a, button").length > MOST_ACTIONS) return false;
  if (known.sheets !== document.styleSheets.length) {
    const selectors = [...document.styleSheets].flatMap((sheet) => {
      try {
        return hoverSelectors(sheet.cssRules);
      } catch {
        // Another site's sheet cannot be read.
        return [];
      }
    });
    known = { sheets: document.styleSheets.length, selector: `:is([class*="group-hover:"], ${selectors.join()})` };
  }
  return element.matches("a, button, [role=button], :has(a, button, [role=button])") && element.matches(known.selector);
}
