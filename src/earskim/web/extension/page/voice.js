// Has the engine read the skim aloud, and leaves the listener on the word at which it stopped.

import { messageLines, sentenceLines } from "../../core/lines.js";
import { ask, reasonOf } from "../asking.js";
import { loadPreferences } from "../preferences.js";
import { skipLabel } from "./drawing.js";
import { moveTo } from "./place.js";

/** @typedef {import("./block.js").Block} Block */
/** @typedef {import("./place.js").Place} Place */
/** @typedef {import("../../core/lines.js").Line & { block?: Block }} Line */

/** Few enough that text which came late, or was skimmed late, is soon picked up. */
const CHARACTERS_AT_ONCE = 3000;

/**
 * @param {Place} place
 * @param {number} level
 * @returns {Generator<Line>}
 */
function* linesFrom({ block, offset }, level) {
  if (block.kind === "heading" && !offset) yield* messageLines("Heading:");
  const english = block.language?.startsWith("en") ? block.language : "en";
  for (const sentence of block.spoken.filter((sentence) => sentence.end > offset)) {
    const skip = block.skips.find(({ start }) => start === sentence.start);
    if (skip?.count) yield* messageLines(skipLabel({ ...skip, kept: [] }));
    if (!sentence.isHeard(level)) continue;
    const from = sentence.words.find((word) => word.end > offset)?.start;
    if (offset > sentence.start && from === undefined) continue;
    const language = (sentence.language === "und" ? block.language : sentence.language) ?? english;
    for (const line of sentenceLines(sentence, level, offset > sentence.start ? from : undefined)) {
      yield { ...line, language, block };
    }
  }
}

/**
 * @param {Line[]} lines
 * @param {number} index In the text of them all.
 * @returns {Place | undefined}
 */
function placeAt(lines, index) {
  let [place, start] = [/** @type {Place | undefined} */ (undefined), 0];
  for (const { block, words, text } of lines) {
    const word = words.findLast((word) => start + word.index <= index);
    if (block && word) place = { block, offset: word.start };
    start += text.length;
  }
  return place;
}

export class Voice {
  /** @type {Promise<Place> | undefined} */
  #reading;
  #isHushed = false;
  #isControlAlone = false;
  #skimmer;
  #onProblem;

  /**
   * @param {import("./skimmer.js").Skimmer} skimmer
   * @param {(reason: string) => void} onProblem
   */
  constructor(skimmer, onProblem) {
    this.#skimmer = skimmer;
    this.#onProblem = onProblem;
  }

  /**
   * @param {Place} place
   * @param {string} message Said first.
   */
  async start(place, message) {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, this.#onKey, options);
    addEventListener("pagehide", () => this.stop(), options);
    this.#isHushed = false;
    this.#reading = this.#read(place, message);
    const reached = await this.#reading;
    this.#reading = undefined;
    listening.abort();
    if (!this.#isHushed) moveTo(reached, this.#skimmer.texts, false);
  }

  /** The place that it had reached, if it was speaking. */
  async stop() {
    this.#isControlAlone = false;
    if (!this.#reading) return undefined;
    this.#isHushed = true;
    ask({ type: "hush" }).catch(() => {});
    return this.#reading;
  }

  /**
   * Control counts when it is let go, since it also begins our own shortcuts.
   * @param {KeyboardEvent} event
   */
  #onKey = async ({ type, key, isTrusted }) => {
    const isStop = type === "keydown" ? key === "Escape" : key === "Control" && this.#isControlAlone;
    this.#isControlAlone = type === "keydown" && key === "Control";
    const place = isStop && isTrusted ? await this.stop() : undefined;
    if (place) moveTo(place, this.#skimmer.texts, key === "Escape");
  };

  /**
   * @param {Place} start
   * @param {string} message
   */
  async #read(start, message) {
    let [reached, next] = [start, /** @type {Place | undefined} */ (start)];
    try {
      const { rate } = await loadPreferences();
      while (next && !this.#isHushed) {
        /** @type {Line[]} */
        const lines = next === start ? messageLines(message) : [];
        next = this.#gather(next, lines);
        const sent = lines.map(({ text, language, isSkim }) => ({
          text: text.replaceAll("\u2028", "\n"),
          language: language ?? "en",
          is_skim: Boolean(isSkim),
        }));
        const heard = await ask({ type: "speak", lines: sent, words_per_minute: rate });
        reached = placeAt(lines, heard.place ?? -1) ?? reached;
        if (!heard.has_ended) break;
      }
    } catch (error) {
      this.#onProblem(reasonOf(error));
    }
    return reached;
  }

  /**
   * Adds the next lines, and gives the place after them.
   * @param {Place} place
   * @param {Line[]} lines
   * @returns {Place | undefined}
   */
  #gather(place, lines) {
    const { blocks, view } = this.#skimmer;
    const { holder } = place.block;
    const same = blocks.indexOf(place.block);
    const first = same < 0 ? blocks.findIndex((block) => block.holder === holder) : same;
    if (first < 0) return void lines.push(...messageLines("The page has changed, so the place is lost."));
    let size = 0;
    for (const block of blocks.slice(first)) {
      if (size > CHARACTERS_AT_ONCE) return { block, offset: 0 };
      for (const line of linesFrom(block === place.block ? place : { block, offset: 0 }, view.level)) {
        if (line.text.trim()) lines.push(line);
        size += line.text.length;
      }
    }
    return void lines.push(...messageLines("End of page."));
  }
}
