// Which sentences and words of some blocks stay.

import { annotationOf, stretches } from "./annotation.js";
import { ALWAYS, NEVER } from "./blocks.js";
import { splitSentences } from "./splitting.js";
import { textRank } from "./textrank.js";

/**
 * @import { Amount } from "./amounts.js"
 * @import { Block } from "./blocks.js"
 * @typedef {object} Sentence
 * @property {string} wording Without what is never kept.
 * @property {number} rank Lower enters first, and equals enter together. NaN where the annotation does not say.
 * @property {() => void} drop
 */

/** Puts the ranks of a block that is repeated behind all others. */
const REPEAT = 1e7;
/** So that 35% of 10 sentences is 3.5, and no less. */
const ROUNDING_ERROR = 1e-9;
/** As in "That is false.", "It does not." and "But it is not so simple." */
const REJECTS =
  /(\b(false|wrong|untrue|myth|no|denied \w+)|(\bno|n\W)t( true| the case)?)\W*$|^(but|however)\b.*(\bno|n\W)t\b/i;
const byRank = (/** @type {Sentence} */ a, /** @type {Sentence} */ b) => a.rank - b.rank;

/**
 * Sentences with no rank, such as late ones, are set among the others by how far down TextRank puts them.
 * @param {Sentence[]} sentences
 */
function fillRanks(sentences) {
  const known = sentences.filter(({ rank }) => rank >= 0).sort(byRank);
  if (known.length === sentences.length) return;
  const scores = textRank(sentences.map(({ wording }) => wording));
  [...sentences.keys()]
    .sort((a, b) => scores[b] - scores[a])
    .forEach((number, place) => {
      const share = (place + 0.5) / sentences.length;
      if (!(sentences[number].rank >= 0))
        sentences[number].rank = (known[Math.floor(share * known.length)]?.rank ?? 0) + share;
    });
  // With equal ranks, a claim and its rejection are kept or passed over together.
  sentences.forEach(({ wording }, number) => {
    if (number && REJECTS.test(wording)) sentences[number].rank = sentences[number - 1].rank;
  });
}

/**
 * Sentences that need each other are never parted: they are passed over if they do not fit.
 * @param {Sentence[]} sentences
 * @param {number} wanted
 * @param {number} kept How many others stay in any case.
 */
function dropLesser(sentences, wanted, kept) {
  if (wanted >= kept + sentences.length) return;
  fillRanks(sentences);
  sentences.sort(byRank);
  for (let first = 0, stop = 1; sentences[first]; first = stop++) {
    while (sentences[stop]?.rank === sentences[first].rank) stop++;
    if (kept ? kept + stop - first <= wanted : wanted) kept += stop - first;
    else for (const { drop } of sentences.slice(first, stop)) drop();
  }
}

/**
 * For each block, a mask with 1 for every character that stays.
 * @param {Block[]} blocks
 * @param {Amount} summary
 * @param {Amount} skim
 */
export function choose(blocks, [share, count], [skim]) {
  /** @type {Sentence[]} */
  const sentences = [];
  const repeats = new Map();
  let total = 0;
  let kept = 0;
  const masks = blocks.map(([text, parts, isFixed]) => {
    const shown = new Uint8Array(text.length).fill(+(!isFixed || share !== 0));
    const always = new Uint8Array(text.length);
    const known = !isFixed && annotationOf(text);
    const repeat = repeats.get(known) ?? 0;
    repeats.set(known, repeat + REPEAT);
    if (known && skim < 1)
      for (const [start, end, level] of stretches(text, known[1]))
        shown.fill(+(level <= skim * 100 + ROUNDING_ERROR), start, end);

    let wording = text;
    /** @type {number[][]} */
    const never = [];
    for (const [start, end, keep] of parts) {
      const own = text.slice(start, end);
      // White space at its edges belongs to its neighbours.
      const first = start + own.search(/\S|$/);
      const stop = start + own.trimEnd().length;
      if (keep === ALWAYS) always.fill(1, own ? first : Math.min(start, text.length - 1), stop + +!own);
      if (keep === NEVER) {
        never.push([first, stop]);
        wording = wording.slice(0, start).padEnd(end) + wording.slice(end);
      }
    }
    const found = isFixed ? [[0, text.length]] : known ? stretches(text, known[0]) : splitSentences(text);
    for (const [start, end, rank] of text.trim() ? found : []) {
      const isAlways = always.subarray(start, end).includes(1);
      const drop = () => shown.fill(0, start, end);
      // With the space before it, which a skim may have dropped.
      if (isAlways) shown.fill(1, start - +/\s/.test(text[start - 1]), end);
      if (isFixed) continue;
      total++;
      if (isAlways) kept++;
      else if (wording === text || /[\p{L}\p{N}]/u.test(wording.slice(start, end)))
        sentences.push({ wording: wording.slice(start, end), rank: rank + repeat, drop });
      else drop();
    }
    for (const [start, end] of never) shown.fill(0, start, end);
    return shown;
  });
  dropLesser(sentences, count ?? (share && Math.max(1, Math.round(share * total + ROUNDING_ERROR))), kept);
  return masks;
}
