// The menu. Every command has a button here, since a browser gives an extension only four shortcuts.

import { byId, create } from "../core/dom.js";
import { ask } from "./asking.js";
import { settleOn } from "./own-window.js";
import { loadPreferences, savePreferences } from "./preferences.js";

const tabId = Number(location.hash.slice(1));
const buttons = [...byId("commands", HTMLElement).querySelectorAll("button")];
for (const button of buttons) {
  button.addEventListener("click", async () => {
    await ask({ type: "command", command: button.value, tabId });
    close();
  });
}

chrome.commands.getAll().then((commands) => {
  for (const { name, shortcut } of commands) {
    if (shortcut) buttons.find((button) => button.value === name)?.append(" ", create("kbd", {}, shortcut));
  }
});

const rate = byId("rate", HTMLInputElement);
loadPreferences().then((preferences) => {
  rate.valueAsNumber = preferences.rate;
});
rate.addEventListener("input", () => {
  const isInRange = !rate.validity.rangeOverflow && !rate.validity.rangeUnderflow && !rate.validity.valueMissing;
  if (isInRange) savePreferences({ rate: Math.round(rate.valueAsNumber) });
});

byId("shortcuts", HTMLButtonElement).addEventListener("click", async () => {
  // Only Firefox has this.
  const { openShortcutSettings } = /** @type {{ openShortcutSettings?: () => Promise<void> }} */ (chrome.commands);
  await (openShortcutSettings?.() ?? chrome.tabs.create({ url: "chrome://extensions/shortcuts" }));
  close();
});

/** Runs in the page. */
function closedFrameAddresses() {
  const frames = /** @type {HTMLIFrameElement[]} */ ([...document.querySelectorAll("iframe, frame")]);
  const closed = frames.filter((frame) => !frame.contentDocument && frame.clientHeight && /^https?:/.test(frame.src));
  return closed.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight).map(({ src }) => src);
}

/** Offers the site of the largest frame that is closed to us, since the small ones are advertisements. */
async function offerFrame() {
  const target = { tabId };
  const answers = await chrome.scripting.executeScript({ target, func: closedFrameAddresses }).catch(() => []);
  for (const { protocol, hostname } of (answers[0]?.result ?? []).map((address) => new URL(address))) {
    const wanted = { origins: [`${protocol}//${hostname}/*`] };
    if (await chrome.permissions.contains(wanted)) continue;
    const button = Object.assign(byId("frames", HTMLButtonElement), { hidden: false });
    button.textContent = `Allow skimming of frames from ${hostname}`;
    return button.addEventListener("click", () => chrome.permissions.request(wanted).then(() => close()));
  }
}

offerFrame();
settleOn(buttons[0]);
