// What the browser remembers for the extension. It holds nothing about any page.

/** @typedef {"hidden" | "highlight"} Look Whether dropped words are hidden, or the others emphasised. */
/** @typedef {{ level: number, look: Look, rate: number }} Preferences */

/** @returns {Promise<Preferences>} */
export function loadPreferences() {
  return chrome.storage.local.get({ level: CONSTANTS.default_level, look: "hidden", rate: CONSTANTS.default_rate });
}

/** @param {Partial<Preferences>} changes */
export function savePreferences(changes) {
  return chrome.storage.local.set(changes);
}
