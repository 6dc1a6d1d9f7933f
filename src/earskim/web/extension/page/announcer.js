// Says each message once, through a live region that is in the page only for as long as it is needed.

import { create } from "../../core/dom.js";
import { pause } from "../asking.js";

/** A region that comes with its text is not announced, and browsers pass on changes in batches. */
const BEDDING_IN_MS = 300;
const LEAST_SHOWN_MS = 2000;
const SHOWN_MS_A_LETTER = 60;
const REGION_STYLE =
  "all: initial; position: fixed; z-index: 2147483647; inset: auto 1em 1em auto; pointer-events: none";
const MESSAGE_STYLE = `all: initial; display: block; max-width: 24em; padding: 0.6em 1em; border: 2px solid #fff;
  border-radius: 0.5em; color: #fff; background: #16181b; font: 600 20px / 1.4 system-ui, sans-serif`;

export class Announcer {
  region = create("div", { ariaLive: "polite", lang: "en" });
  /** Whether more messages are likely, so that the region should stay. */
  isWanted = false;
  /** @type {Promise<unknown>} */
  #ready = Promise.resolve();
  #turn = 0;

  /** Best called well ahead of a message. */
  prepare() {
    // Nothing outside a modal dialog is announced.
    const modals = [...document.querySelectorAll('dialog:modal, [aria-modal="true"]')];
    const parent =
      modals.findLast((modal) => modal.checkVisibility({ visibilityProperty: true })) ?? document.documentElement;
    this.#turn++;
    this.region.replaceChildren();
    if (this.region.parentNode === parent) return;
    this.region.style.cssText = REGION_STYLE;
    parent.append(this.region);
    this.#ready = pause(BEDDING_IN_MS);
  }

  /** @param {string} text With none, it only tidies up. */
  async say(text) {
    this.prepare();
    const turn = this.#turn;
    await this.#ready;
    if (text && turn === this.#turn) {
      // A new element makes a repeated message count as a change.
      this.region.appendChild(create("div", {}, text)).style.cssText = MESSAGE_STYLE;
      await pause(Math.max(LEAST_SHOWN_MS, SHOWN_MS_A_LETTER * text.length));
    }
    if (turn !== this.#turn) return;
    this.region.replaceChildren();
    if (!this.isWanted) this.region.remove();
  }
}
