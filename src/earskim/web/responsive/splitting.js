// Finds sentences on a page that has no annotation. When in doubt it makes no break: a false one can part a negation
// from its verb, while a missed one only makes a longer sentence.

/** Stands for a br element in a block's text. */
export const LINE_BREAK = "\u2028";
// A stop with its closing quotes and note marks; the stop of another script; an empty line.
const BREAK =
  /(?:[.!?\u061f\u0964]["'\p{Pi}\p{Pe}\p{Pf}]*(?:\s\xbb(?=\s))?(?:\[[\w ,-]+\])*|(?<=\p{Ll}{2})\.[\p{N},]+)\s+(?=[^\s\p{Ll},;.\p{Pe}\p{Pf}])|[\u3002\uff01\uff1f]+[\p{Pe}\p{Pf}]*\s*|\u2028\s*\u2028\s*/gu;
// An item's number, an initial, an abbreviation, or a German ordinal.
const RUNS_ON =
  /^\s*\d*\W?$|(?:^|[\s(.])(?:\p{L}|[DMS]r[as]?|Ms|Mme|Prof|St|Mt|Lt|Sgt|Capt|Col|Gen|Gov|Sen|Re[pv]|Hr|Fr|vs|cf|al|incl|bzw|vgl|(?:[aiou]m|de[mnr]) \d\d?)\.$/u;
// As in "Fig. 3" and "Jan. 20".
const TAKES_A_NUMBER = /\b(?:[A-Z][a-z]{1,3}|no|pp|ca|approx)\.$/;
// As in '"Stop!" Mary said.'
const SPEAKER = /^(?:\p{Lu}\S*\s+){1,3}(?:said|asked|cried|shouted)\b/u;
const NEAR = 40;

/**
 * The sentences, each with the white space after it, and with no rank. Together they cover the text.
 * @param {string} text
 */
export function splitSentences(text) {
  const found = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(BREAK)) {
    const end = index + mark.length;
    const before = text.slice(Math.max(start, index - NEAR), index + 1);
    const after = text.slice(end, end + NEAR);
    const runsOn =
      RUNS_ON.test(before) ||
      (/^\d/.test(after) && TAKES_A_NUMBER.test(before)) ||
      (/^[!?]\S/.test(mark) && SPEAKER.test(after));
    if (after && !runsOn) {
      found.push([start, end]);
      start = end;
    }
  }
  found.push([start, text.length]);
  return found;
}
