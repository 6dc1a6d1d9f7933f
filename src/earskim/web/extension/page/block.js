// A paragraph of the live page: its text, the nodes that hold it, and what becomes of them at a level.

import { countBefore } from "../../core/dom.js";
import { Sentence } from "../../core/sentence.js";

/** @typedef {import("../../core/sentence.js").Span} Span */
/** @typedef {import("./survey.js").Setting} Setting */
/**
 * @typedef {object} Origin Where a piece lies in all that its node says.
 * @property {Text} node
 * @property {string} source
 * @property {number} from
 * @property {boolean} [keepsLines]
 */
/** @typedef {Span & Pick<Setting, "staying" | "aside"> & { origin?: Origin, ruby?: Origin[] }} Piece */
/** @typedef {Span & { count: number, kept: string[] }} Skip Sentences in a row that are not heard. */
/** @typedef {{ runs: number[][], sentences: number[][], languages: (string | null)[] }} Levels */

const WORDY = /[\p{L}\p{N}]/u;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,3}|\S+/gu;
const SENTENCE_END = /\p{Sentence_Terminal}\P{L}*$/u;
const LOWER_CASE_START = /^\s*\p{Ll}/u;
const FEWEST_WORDS = 13;
const FEWEST_WORDS_WITH_STOP = 4;
/** Its levels might not fit in one answer. */
const TOO_LONG = 20_000;
const CONTEXT_CHARACTERS = 200;

export class Block {
  text = "";
  /** @type {Piece[]} */
  pieces = [];
  hasField = false;
  /** @type {Sentence[] | null | undefined} Null for one that the engine leaves whole. */
  sentences;
  /** @type {Skip[]} At the level that is drawn. */
  skips = [];
  /** @type {boolean | undefined} */
  #isProse;

  /** @param {Setting} setting */
  constructor({ holder, kind, listDepth, language }) {
    this.holder = holder;
    this.kind = kind;
    this.listDepth = listDepth;
    this.language = language;
  }

  /**
   * @param {string} text
   * @param {Setting} setting
   * @param {Origin} [origin]
   */
  add(text, { staying, aside }, origin) {
    this.pieces.push({ start: this.text.length, end: this.text.length + text.length, staying, aside, origin });
    this.text += text;
  }

  /**
   * Ruby, which says how the word before it is read, and so leaves with that.
   * @param {Text[]} nodes
   * @param {(node: Text) => string} original
   */
  annotate(nodes, original) {
    const piece = this.pieces.findLast(({ start, end }) => this.text.slice(start, end).trim());
    if (piece)
      piece.ruby = [...(piece.ruby ?? []), ...nodes.map((node) => ({ node, source: original(node), from: 0 }))];
  }

  /**
   * Some pages set each line apart, as viewers of PDFs do. Half of a sentence may say the opposite, so both stay whole.
   * @param {Block | undefined} previous
   */
  follow(previous) {
    if (!previous || this.listDepth || previous.kind !== this.kind || !LOWER_CASE_START.test(this.text)) return;
    const isOpenEnded = /[\p{L}\p{N},-]$/u.test(previous.text.trimEnd().slice(-2));
    if (isOpenEnded && previous.#wordCount > FEWEST_WORDS_WITH_STOP) this.#isProse = previous.#isProse = false;
  }

  /** As far as it matters. */
  get #wordCount() {
    return this.text.trimStart().slice(0, 4000).match(WORD)?.length ?? 0;
  }

  /** Whether it would be skimmed, but for where it stands. */
  get isProtectedProse() {
    const isProtected = this.kind !== "heading" && this.pieces.some(({ staying }) => staying === "text");
    return isProtected && this.#wordCount >= 2 * FEWEST_WORDS;
  }

  /** Whether it is running text. A byline, a price or the label of a field is not. */
  get isProse() {
    if (this.#isProse === undefined) {
      const isOpen = !this.hasField && this.text.length < TOO_LONG && this.#hasOwnWords({ start: 0, end: TOO_LONG });
      const words = isOpen ? this.#wordCount : 0;
      this.#isProse =
        words >= FEWEST_WORDS || (words >= FEWEST_WORDS_WITH_STOP && SENTENCE_END.test(this.text.slice(-40)));
    }
    return this.#isProse;
  }

  /** What it is found by, when the page is read again. */
  get anchor() {
    return this.pieces[0].origin?.node ?? this.holder;
  }

  get origins() {
    return this.pieces.flatMap(({ origin, ruby = [] }) => (origin ? [origin, ...ruby] : ruby));
  }

  get nodes() {
    return this.origins.map(({ node }) => node);
  }

  /** @param {Block} other */
  isSameAs(other) {
    /** @type {(piece: Piece, index: number) => boolean} */
    const isAlike = ({ origin, staying, aside }, index) => {
      const twin = other.pieces[index];
      const isSameText = origin?.node === twin.origin?.node && origin?.source === twin.origin?.source;
      return isSameText && staying === twin.staying && aside === twin.aside;
    };
    const isSameShape = this.isProse === other.isProse && this.pieces.length === other.pieces.length;
    return isSameShape && this.text === other.text && this.pieces.every(isAlike);
  }

  /** What the engine is told. Of a block that stays whole it needs only the end, which may lead in to the next. */
  get request() {
    const { isProse, listDepth, language } = this;
    /** @type {[number, number, string][]} */
    const marks = [];
    for (const { start, end, staying, aside } of isProse ? this.pieces : []) {
      const isVerbatim = staying === "code" || staying === "images";
      const kind = !staying || aside === "note_mark" ? aside : isVerbatim ? "code" : "link";
      const last = marks.at(-1);
      if (last && last[1] === start && last[2] === kind) last[1] = end;
      else if (kind) marks.push([start, end, kind]);
    }
    const text = isProse ? this.text : this.text.trimEnd().slice(-CONTEXT_CHARACTERS);
    const kind = isProse || this.kind === "heading" ? this.kind : "code";
    return { text, kind, list_depth: listDepth, language, marks };
  }

  /** @param {Levels | null} levels */
  take(levels) {
    this.sentences = levels && this.#sentencesOf(levels);
  }

  /** What a voice reads: its sentences, or else all of it as one. */
  get spoken() {
    const whole = { runs: [[0, this.text.length, 0]], sentences: [[0]], languages: [this.language] };
    return this.sentences ?? this.#sentencesOf(whole);
  }

  /** @param {Levels} levels */
  #sentencesOf({ runs, sentences, languages }) {
    const starts = [0, ...sentences.slice(1).map(([start]) => start)];
    const block = { kind: this.kind, intro: "", sentences: [] };
    return starts.map((start, number) => {
      const end = starts[number + 1] ?? this.text.length;
      const inside = runs.slice(
        countBefore(runs, (run) => run[1] <= start),
        countBefore(runs, (run) => run[0] < end),
      );
      const clipped = inside.map(([from, to, level]) => [Math.max(from, start), Math.min(to, end), level]);
      const words = clipped.flatMap(([from, to]) =>
        [...this.text.slice(from, to).matchAll(/\S+/g)]
          .filter(([word]) => WORDY.test(word))
          .flatMap((found) => [from - start + found.index, found[0].length, 0]),
      );
      const struck = this.piecesIn({ start, end }).filter((piece) => piece.aside === "deleted");
      const data = {
        start,
        text: this.text.slice(start, end),
        runs: clipped.flatMap(([from, to, level]) => [to - from, level]),
        words,
        marks: struck.map((piece) => ({ start: piece.start, end: piece.end, target: null })),
        language: languages[number] ?? null,
      };
      return new Sentence(data, block);
    });
  }

  /** @param {Span} span */
  piecesIn({ start, end }) {
    return this.pieces.slice(
      countBefore(this.pieces, (piece) => piece.end <= start),
      countBefore(this.pieces, (piece) => piece.start < end),
    );
  }

  /**
   * The parts of a span that may be changed, each with its node and where it lies in that.
   * @param {Span} span
   */
  ownParts(span) {
    return this.piecesIn(span).flatMap(({ start, end, staying, origin }) => {
      if (staying || !origin) return [];
      const [first, last] = [Math.max(start, span.start), Math.min(end, span.end)];
      const { node, from, keepsLines } = origin;
      return { node, from: from + first - start, to: from + last - start, first, last, keepsLines };
    });
  }

  /**
   * The ruby of the words that leave with a span.
   * @param {Span} span
   */
  rubyIn(span) {
    return this.piecesIn(span).flatMap(({ start, end, staying, ruby }) => {
      if (!ruby || staying) return [];
      const rest = this.text.slice(start, Math.max(start, span.start)) + this.text.slice(span.end, end);
      return WORDY.test(rest) ? [] : ruby;
    });
  }

  /** @param {Span} span */
  #hasOwnWords(span) {
    return this.ownParts(span).some(({ first, last }) => WORDY.test(this.text.slice(first, last)));
  }

  /**
   * Finds its skips, and gives the spans that are dropped from the sentences that are heard.
   * @param {number} level
   */
  thin(level) {
    /** @type {Span[]} */
    const dropped = [];
    this.skips = [];
    for (const sentence of this.sentences ?? []) {
      const { start, end } = sentence;
      if (sentence.isHeard(level)) {
        for (const run of sentence.runs.filter((run) => run.level > level)) {
          const last = dropped.at(-1);
          if (last?.end === run.start) last.end = run.end;
          else dropped.push({ start: run.start, end: run.end });
        }
      } else if (this.#hasOwnWords(sentence)) {
        if (this.skips.at(-1)?.end !== start) this.skips.push({ start, end, count: 0, kept: [] });
        const skip = this.skips[this.skips.length - 1];
        const kept = this.piecesIn(sentence).flatMap(({ staying }) => staying ?? []);
        Object.assign(skip, { end, count: skip.count + 1, kept: [...new Set([...skip.kept, ...kept])] });
      }
    }
    return dropped;
  }
}
