// Takes each command to the page, and the page's requests to the engine. What is skimmed is known to the page alone.

import { pause } from "../asking.js";
import { askEngine } from "./engine.js";

/** @typedef {import("../page/main.js").Order} Order */

const RESTRICTED = "The browser does not let extensions read this page, so earskim cannot skim it.";
const LOCAL_FILE =
  "The browser does not let earskim read files. Allow access to file addresses in the extension's details, " +
  "or open the file with the command earskim read.";
/** Time for the screen reader to say where the focus has gone back to, which would cut a message short. */
const MENU_CLOSING_MS = 400;
const LEAVE_MS = 150;
/** A page that hangs must not hold up the keys for the others. */
const LONGEST_TURN_MS = 2000;
// A highlight cannot be bold. These colours hold in any theme, and the line shows where colours are forced.
const EMPHASIS = "::highlight(earskim) { color: #000; background-color: #ffe680; text-decoration: underline; }";

/** @type {{ tabId?: number } | undefined} */
let speech;
/** @type {number | undefined} */
let ownWindow;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/**
 * Runs in the page.
 * @param {string} command
 */
const obey = (command) => globalThis.earskim?.obey(command);

/**
 * Likewise.
 * @param {Order} order
 */
const follow = (order) => globalThis.earskim?.follow(order);

/** @param {chrome.scripting.InjectionTarget} target */
function inject(target) {
  return chrome.scripting.executeScript({ target, files: ["page.js"], injectImmediately: true });
}

/**
 * @param {number} tabId
 * @param {string} command
 * @returns {Promise<string | undefined>} What the page had no way to say itself.
 */
async function send(tabId, command) {
  const target = { tabId };
  const run = async () =>
    (await chrome.scripting.executeScript({ target, func: obey, args: [command], injectImmediately: true }))[0]?.result;
  // The leave that a shortcut gives can reach the page after our first script does.
  const first = await run()
    .catch(run)
    .catch(() => pause(LEAVE_MS).then(run));
  return (first ?? (await inject(target).then(run)) ?? { notice: RESTRICTED }).notice;
}

/**
 * The first command on a page takes longest, and quick keys after it would overtake it.
 * @type {typeof send}
 */
function sendInTurn(tabId, command) {
  const sending = lastTurn.then(() => send(tabId, command));
  lastTurn = Promise.race([sending.catch(() => {}), lastTurn.then(() => pause(LONGEST_TURN_MS))]);
  return sending;
}

/**
 * @param {string} command
 * @param {chrome.tabs.Tab} [tab]
 */
async function perform(command, tab) {
  if (command === "speak" && speech) return void askEngine({ type: "hush" });
  if (tab && tab.windowId === ownWindow) return;
  const refusal = tab?.url?.startsWith("file:") ? LOCAL_FILE : RESTRICTED;
  const notice = tab?.id === undefined ? refusal : await sendInTurn(tab.id, command).catch(() => refusal);
  if (notice) await openWindow(`notice.html#${encodeURIComponent(notice)}`, 260);
}

/**
 * Not the toolbar's own kind of pop-up: after one of those, Orca says nothing of the page until its cursor is moved.
 * @param {string} path
 * @param {number} height
 */
async function openWindow(path, height) {
  const earlier = ownWindow;
  ownWindow = (await chrome.windows.create({ type: "popup", width: 560, height, url: chrome.runtime.getURL(path) }))
    ?.id;
  if (earlier !== undefined) await chrome.windows.remove(earlier).catch(() => {});
}

/**
 * @param {number} tabId
 * @param {Order} order
 */
async function orderFrames(tabId, order) {
  const target = { tabId, allFrames: true };
  await inject(target);
  const answers = await chrome.scripting.executeScript({
    target,
    func: follow,
    args: [order],
    injectImmediately: true,
  });
  return { reports: answers.map((answer) => answer?.result).filter(Boolean) };
}

/**
 * @param {{ type: string } & Record<string, any>} request
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<object>}
 */
async function answer(request, { tab, frameId = 0, url }) {
  if (request.type === "command" && url?.startsWith(chrome.runtime.getURL("menu.html"))) {
    pause(MENU_CLOSING_MS).then(async () => perform(request.command, await chrome.tabs.get(request.tabId)));
    return {};
  }
  if (tab?.id === undefined) return { message: RESTRICTED };
  switch (request.type) {
    case "frames":
      return orderFrames(tab.id, request.order);
    case "style":
      await chrome.scripting.insertCSS({ target: { tabId: tab.id, frameIds: [frameId] }, css: EMPHASIS });
      return {};
    case "speak": {
      const own = { tabId: tab.id };
      speech = own;
      const heard = await askEngine(request);
      if (speech === own) speech = undefined;
      return heard;
    }
    case "reader": {
      const { address, message } = await askEngine(request);
      if (address) await chrome.tabs.create({ url: address, index: tab.index + 1, windowId: tab.windowId });
      return { message };
    }
    default:
      return askEngine(request);
  }
}

chrome.action.onClicked.addListener((tab) => tab.windowId === ownWindow || openWindow(`menu.html#${tab.id}`, 620));
chrome.commands.onCommand.addListener(perform);
chrome.runtime.onMessage.addListener((request, sender, respond) => {
  answer(request, sender).then(respond, () => respond({ message: RESTRICTED }));
  return true;
});
chrome.tabs.onRemoved.addListener((tabId) => {
  if (speech?.tabId === tabId) askEngine({ type: "hush" });
});
