// The script that is put into a page on the first command. The top frame takes commands, and the others follow it.

import { stopFrom } from "../../core/slider.js";
import { ask, pause, reasonOf } from "../asking.js";
import { loadPreferences, savePreferences } from "../preferences.js";
import { Announcer } from "./announcer.js";
import { lendFullText } from "./lending.js";
import { currentPlace } from "./place.js";
import { FULL, Skimmer } from "./skimmer.js";
import { snapshot } from "./snapshot.js";
import { Voice } from "./voice.js";

/** @typedef {import("./skimmer.js").View} View */
/** @typedef {View & { time: number, message?: string, speaks?: boolean }} Order */
/** @typedef {"hasProse" | "isForeign" | "isSpeaking" | "isOtherSite"} Fact */
/** @typedef {Partial<Record<Fact, boolean>> & { problem?: string }} Report What a frame answers to an order. */
/**
 * @typedef {object} Entrance
 * @property {(command: string) => Promise<{ notice?: string }>} obey
 * @property {(order: Order) => Promise<Report> | undefined} follow
 */

const NO_PROSE = "This page has no running text to skim.";
const PROTECTED = "The text of this page is in a form, table or live region, so it stays in full.";
const NOT_A_PAGE = "This is a file that earskim cannot skim in the browser. Save it, and open it with earskim read.";
const CLOSED_FRAME = "A frame from another site is not skimmed. You can allow that in the earskim menu.";
const FOREIGN = "This page is not in English, so whole sentences are skipped.";
const SILENCE_MS = 900;
const FRAMES_MS = 250;
const REPLACED = "earskim-replaced";

/** @param {HTMLElement} frame */
function isLargeAndClosed(frame) {
  const { width, height } = frame.getBoundingClientRect();
  return !(/** @type {HTMLIFrameElement} */ (frame).contentDocument) && 3 * width * height > innerWidth * innerHeight;
}

class Page {
  #announcer = new Announcer();
  #skimmer = new Skimmer(this.#announcer.region, {
    onFrame: () => this.#skimmer.isOn && this.#orderFrames({ ...this.#skimmer.view, time: this.#time }),
    onProblem: (reason) => this.#announcer.say(`Some of this page is not skimmed. ${reason}`),
  });
  #voice = new Voice(this.#skimmer, (reason) => this.#announcer.say(reason));
  /** When the latest order was given. */
  #time = 0;
  #hasSkimmed = false;
  /** @type {Set<string>} */
  #told = new Set();

  constructor() {
    lendFullText(this.#skimmer, () => this.#announcer.say("Copied with all its words."));
    // The browser may keep the page for going back, when nothing would say that it is a skim.
    addEventListener("pagehide", () => this.#skimmer.isOn && this.withdraw(), true);
  }

  /** @type {Entrance["obey"]} */
  async obey(command) {
    if (!(document.documentElement instanceof HTMLElement) || document.contentType === "application/pdf") {
      return { notice: NOT_A_PAGE };
    }
    const { view, isOn } = this.#skimmer;
    if (command === "faster" || command === "slower") {
      const { level } = stopFrom(CONSTANTS.stops, view.level, command === "faster" ? 1 : -1);
      const remark = level !== view.level ? "" : command === "faster" ? ", the fastest" : ", the slowest";
      this.#change({ level, look: isOn ? view.look : (await loadPreferences()).look }, remark);
    } else if (command === "reader") this.#sendToReader();
    else {
      const usual = isOn ? view : await loadPreferences();
      if (command === "toggle") this.#change({ level: isOn ? FULL : usual.level, look: usual.look });
      else if (command === "speak") this.#change(this.#hasSkimmed ? view : usual, "", true);
      else {
        const look = isOn && view.look === "highlight" ? "hidden" : "highlight";
        this.#change({ level: usual.level, look }, look === "hidden" ? ", words hidden" : "");
      }
    }
    return {};
  }

  /**
   * @param {View} view
   * @param {string} [remark] Said after the speed's name.
   * @param {boolean} [speaks]
   */
  async #change({ level, look }, remark = "", speaks = false) {
    const [announcer, skimmer] = [this.#announcer, this.#skimmer];
    const isOn = level < FULL;
    const name = CONSTANTS.stops.find((stop) => stop.level === level)?.name;
    const message = `${name}${isOn && look === "highlight" ? ", words emphasised" : ""}${remark}.`;
    const order = { level, look, message, speaks, time: Math.max(Date.now(), this.#time + 1) };
    // A quick key may have cut short the change that would have saved it.
    if (skimmer.isOn && !isOn) savePreferences(skimmer.view);
    announcer.prepare();
    const reminder = setTimeout(() => order.time === this.#time && announcer.say("Starting earskim."), SILENCE_MS);
    const showing = this.follow(order);
    const ordering = skimmer.frames.length ? this.#orderFrames(order) : Promise.resolve([]);
    const own = await showing;
    /** @type {Report[] | undefined} */
    const others = await (own.hasProse && !speaks ? Promise.race([ordering, pause(FRAMES_MS)]) : ordering);
    clearTimeout(reminder);
    if (order.time !== this.#time) return;

    /** @type {Report[]} */
    const reports = [own, ...(others ?? [])];
    const closed =
      others?.every((report) => !report.isOtherSite) && skimmer.frames.some(isLargeAndClosed) ? CLOSED_FRAME : "";
    const hasProse = reports.some((report) => report.hasProse);
    const whyNone = () => closed || (skimmer.blocks.some((block) => block.isProtectedProse) ? PROTECTED : NO_PROSE);
    const refusal = reports.find((report) => report.problem)?.problem ?? (hasProse ? "" : whyNone());
    announcer.isWanted = isOn && !refusal;
    if (isOn && refusal) {
      this.withdraw();
      return announcer.say(refusal);
    }
    this.#hasSkimmed ||= isOn;
    if (isOn) savePreferences({ level, look });
    if (reports.some((report) => report.isSpeaking)) return announcer.say("");
    const isForeign = reports.find((report) => report.hasProse)?.isForeign;
    const news = isOn ? [isForeign ? FOREIGN : "", closed].filter((each) => each && !this.#told.has(each)) : [];
    for (const each of news) this.#told.add(each);
    announcer.say([message, ...news].join(" "));
  }

  /** Leaves the page as it was. */
  withdraw() {
    const order = { ...this.#skimmer.view, level: FULL, time: this.#time + 1 };
    this.#voice.stop();
    this.#time = order.time;
    this.#skimmer.show(order);
    if (this.#skimmer.frames.length) this.#orderFrames(order);
  }

  /**
   * @param {Order} order
   * @returns {Promise<Report>}
   */
  async follow({ level, look, time, message = "", speaks }) {
    const skimmer = this.#skimmer;
    if (time <= this.#time) return { hasProse: skimmer.hasProse };
    this.#time = time;
    const stopping = this.#voice.stop();
    try {
      await skimmer.show({ level, look });
    } catch (error) {
      return { problem: reasonOf(error) };
    }
    const hasFocus = !document.activeElement?.matches("iframe, frame") && (window === top || document.hasFocus());
    if (speaks && !skimmer.isOn) skimmer.survey();
    const starts = speaks && hasFocus && (skimmer.hasProse || !skimmer.isOn);
    const place = (await stopping) ?? (starts ? currentPlace(skimmer.blocks, skimmer.texts) : undefined);
    if (place && time === this.#time) this.#voice.start(place, message);
    const { hasProse, isForeign } = skimmer;
    return { hasProse, isForeign, isSpeaking: Boolean(place), isOtherSite: !frameElement };
  }

  /**
   * @param {Order} order
   * @returns {Promise<Report[]>}
   */
  async #orderFrames(order) {
    return (await ask({ type: "frames", order }).catch(() => ({ reports: [] }))).reports;
  }

  async #sendToReader() {
    this.#voice.stop();
    this.#announcer.say("Opening the reader.");
    const markup = snapshot(this.#skimmer.texts.original, this.#announcer.region);
    await ask({ type: "reader", address: location.href, markup }).catch((error) =>
      this.#announcer.say(reasonOf(error)),
    );
  }
}

if (!globalThis.earskim) {
  // After an update of the extension, Chrome leaves the old script in the page, and only that knows the full text.
  dispatchEvent(new Event(REPLACED));
  const page = new Page();
  addEventListener(REPLACED, () => chrome.runtime?.id || page.withdraw());
  globalThis.earskim = {
    obey: (command) => page.obey(command),
    follow: (order) => (window === top ? undefined : page.follow(order)),
  };
}
