// What the accessibility tree, and the element behind it, say of one control.

import { around, numberOf } from "./identity.js";

/** @typedef {HTMLInputElement & { computedRole: string, computedName: string }} Control */

/** The tree's roles, by the few kinds that the dialogue tells apart. @type {Record<string, string>} */
const KINDS = {
  link: "link",
  button: "button",
  tab: "tab",
  option: "option",
  menuitem: "button",
  checkbox: "checkbox",
  switch: "checkbox",
  menuitemcheckbox: "checkbox",
  radio: "radio",
  menuitemradio: "radio",
  slider: "slider",
  textbox: "textbox",
  searchbox: "textbox",
  spinbutton: "textbox",
  combobox: "combobox",
};
const CHOICE = "[class*=value i], [class*=chip i]";
const SECRET = /pass(word|wd|code|phrase)|\bpin\b|\bcv[vc]|\bcc-csc|security code|one-time-code/i;
/** A "show password" button makes the field an ordinary one. @type {WeakSet<Element>} */
const secrets = new WeakSet();

/** @param {string | null | undefined} text */
export function tidy(text) {
  return (text ?? "")
    .replaceAll("\u00ad", "")
    .replace(/[\s\u200b\ue000-\uf8ff]+/g, " ")
    .trim();
}

/** @param {Control} element @param {string} role */
export function kindOf(element, role) {
  const tag = element.localName;
  if (tag === "select") return "select";
  if (tag === "audio" || tag === "video") return "media";
  if (tag === "summary") return "button";
  if (tag === "textarea" || (element.isContentEditable && !element.parentElement?.isContentEditable)) return "textbox";
  if (tag !== "input") return KINDS[role];
  return role === "combobox" ? "textbox" : (KINDS[role] ?? "textbox");
}

/** The author's own words for an element, which often name an icon. @param {Element} element */
function hintOf(element) {
  const parts = [element, ...[...element.querySelectorAll("i, img, svg, span")].slice(0, 2)];
  const words = parts.flatMap((part) => ["name", "id", "class", "data-method"].map((key) => part.getAttribute(key)));
  const picture = element.getAttribute("src") ?? element.querySelector("img")?.getAttribute("src");
  return tidy([...words, picture?.match(/([\w-]+)\.\w+$/)?.[1]].join(" "));
}

/** @param {Element | null} element @param {string} attribute */
function referred(element, attribute) {
  const root = /** @type {Document} */ (element?.getRootNode());
  return (element?.getAttribute(attribute)?.split(" ") ?? []).flatMap((id) => root.getElementById(id) ?? []);
}

/** @param {Element[]} elements */
function textOf(elements) {
  return tidy(elements.map((element) => element.textContent).join(" "));
}

/** @param {Control} field */
function problemOf(field) {
  const isTyped = field.value && !["radio", "checkbox"].includes(field.type);
  if (isTyped && field.validity?.valid === false) return field.validationMessage;
  const notes = [field, field.closest("fieldset")].flatMap((one) => referred(one, "aria-describedby"));
  const errors = notes.filter((note) => note.matches("[class*=error i]") && note.checkVisibility());
  if (textOf(errors)) return textOf(errors).replace(/^error: /i, "");
  if (!field.matches("[aria-invalid=true], .error, .invalid, .is-invalid, [class*='--error'], .has-error *")) return "";
  const around = field.parentElement;
  const near = around?.querySelector("[class*=error]:not(input, select, textarea), .invalid-feedback");
  const above = around?.previousElementSibling?.matches(".errorlist") ? around.previousElementSibling : null;
  const told = tidy((near ?? above)?.textContent) || textOf(referred(field, "aria-errormessage"));
  return told || textOf(notes) || "The page marks it as wrong.";
}

/** @param {Element | null | undefined} list @returns {list is HTMLSelectElement} */
function isHiddenList(list) {
  return list?.localName === "select" && (list.ariaHidden === "true" || list.clientWidth < 3);
}

/** The hidden list that a script's own list stands in for. @param {Element} field */
function listBehind(field) {
  let box = field.role === "combobox" && field.localName !== "select" ? field : null;
  const inner = box?.querySelector("select");
  if (isHiddenList(inner)) return inner;
  for (let depth = 0; box && depth < 4; depth++, box = box.parentElement) {
    if (isHiddenList(box.previousElementSibling)) return box.previousElementSibling;
  }
  return null;
}

/** @param {Element} element */
export function hasStandIn(element) {
  return isHiddenList(element) && !!element.nextElementSibling?.matches("[role=combobox], :has([role=combobox])");
}

/** In a grid of choices the row asks and the column answers. @param {Control} field @param {string} name */
function gridFacts(field, name) {
  const cell = field.type === "radio" && !name ? field.closest("td") : null;
  const row = /** @type {HTMLTableRowElement | undefined} */ (cell?.parentElement);
  if (!cell || !row || row.querySelectorAll("[type=radio]").length < 2 || tidy(cell.textContent)) return {};
  const answer = tidy(cell.closest("table")?.rows[0].cells[cell.cellIndex]?.textContent);
  return answer ? { name: answer, group: tidy(row.cells[0].textContent) } : {};
}

/** @param {Control} field */
function standInFacts(field) {
  const list = listBehind(field);
  if (!list) return {};
  const name = textOf([...list.labels]);
  const chosen = [...list.selectedOptions].filter((option) => option.value).map((option) => tidy(option.label));
  return { ...(name ? { name } : {}), is_required: list.required, value: chosen.join(", ") };
}

/** A list that one can type in often shows its choice beside the box, which stays empty. @param {Control} field */
function choiceBeside(field) {
  if (field.role !== "combobox") return "";
  const earlier = [field, field.parentElement].flatMap((one) => {
    const siblings = [...(one?.parentElement?.children ?? [])];
    return siblings.slice(0, one ? siblings.indexOf(one) : 0);
  });
  const chosen = earlier.filter((one) => one.matches(CHOICE) && !one.matches("label, label *, [id]"));
  return chosen
    .map((one) => tidy(one.textContent))
    .filter(Boolean)
    .join(", ");
}

/** @param {Control} field @param {string} kind @param {string} name */
function fieldFacts(field, kind, name) {
  const attribute = (/** @type {string} */ key) => field.getAttribute(key) ?? "";
  const isNative = field.matches("input, textarea, select");
  const type = field.localName === "input" ? field.type : kind === "textbox" ? "multiline" : "";
  const called = `${name} ${attribute("name")} ${attribute("autocomplete")}`;
  if (type === "password" || (kind === "textbox" && type !== "multiline" && SECRET.test(called))) secrets.add(field);
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's lines must stay apart.
  const shown = isNative ? field.value || choiceBeside(field) : (field.ariaValueNow ?? field.innerText);
  const options =
    kind === "select" ? [.../** @type {HTMLSelectElement} */ (/** @type {unknown} */ (field)).options] : [];
  const chosen = options.filter((option) => option.selected && option.value).map((option) => tidy(option.label));
  const group = /** @type {Control | null} */ (around(field, "fieldset, [role=radiogroup], [role=group]"));
  return {
    type: field.role === "searchbox" ? "search" : type,
    // A password never leaves the page.
    value: secrets.has(field) ? shown && "hidden" : kind === "select" ? chosen.join(", ") : tidy(shown),
    is_secret: secrets.has(field),
    options: options.map((option) => (option.disabled || !option.value ? "" : tidy(option.label))),
    is_multiple: field.multiple,
    // A list that a script draws keeps its value in an input next to it.
    is_required: field.required || field.matches("[aria-required=true], [role=combobox]:has(+ input[required])"),
    is_read_only: field.readOnly,
    suggests: field.role === "combobox" || !!field.ariaAutoComplete || /autoc|typeahead/i.test(field.className),
    most_letters: Math.max(field.maxLength ?? 0, 0),
    is_numeric: /numeric|decimal|tel/.test(field.inputMode) || /^(\\d|\[0-9\])[*+{\d,}]*$/.test(attribute("pattern")),
    description: textOf(referred(field, "aria-describedby")),
    placeholder: tidy(attribute("placeholder")),
    purpose: attribute("autocomplete"),
    problem: problemOf(field),
    group: tidy(group?.computedName),
    family: kind === "radio" ? attribute("name") || String(numberOf(group ?? field.ownerDocument)) : "",
    ...gridFacts(field, name),
    ...standInFacts(field),
  };
}

/** @param {Control} element @param {string} kind @param {string} name */
export function describe(element, kind, name) {
  const form = /** @type {HTMLFormElement | null} */ (element.form ?? around(element, "form, [role=form]"));
  const opened = element.ariaExpanded ?? (element.matches("[aria-haspopup=true], [aria-haspopup=menu]") ? false : null);
  const expanded = element.localName === "summary" ? element.matches("[open] > *") : opened;
  const isField = ["textbox", "select", "checkbox", "radio", "slider", "combobox"].includes(kind);
  const method = element.getAttribute("formmethod") ?? form?.getAttribute("method");
  return {
    id: numberOf(element),
    kind,
    // A row of stars says no more than that.
    name: isField && !/[\p{L}\p{N}]/u.test(name) ? tidy(element.labels?.[0]?.title || element.title) || name : name,
    hint: hintOf(element),
    caption: kind === "button" && element.ariaLabel ? tidy(element.textContent || element.value) : "",
    address: kind === "link" ? String(/** @type {{ href?: string }} */ (element).href ?? "") : "",
    form: form ? numberOf(form) : 0,
    posts: method?.toLowerCase() === "post",
    submits: !!element.form && ["submit", "image"].includes(element.type),
    is_picture: kind === "link" && !tidy(element.textContent) && !!element.querySelector("img"),
    is_next: element.matches("[rel~=next]"),
    is_disabled: element.matches(":disabled, [aria-disabled=true], .disabled, li.disabled > *"),
    is_on:
      kind === "media"
        ? !(/** @type {{ paused?: boolean }} */ (element).paused)
        : element.checked || [element.ariaChecked, element.ariaSelected, element.ariaPressed].includes("true"),
    is_toggle: element.ariaPressed !== null,
    is_open: expanded === null ? null : String(expanded) === "true",
    ...(isField ? fieldFacts(element, kind, name) : {}),
  };
}
