// The passage of a text that a result shows.

import { pattern, UNSPACED, whole } from "./words.js";

const LENGTH = 180; // characters
const LEAD = 35;
const MOST_STARTS = 50; // of one term
const WORD = `(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}\\u00ad])+(?:\\+\\+|#(?!\\w))?`;
const PIECE = new RegExp(`${UNSPACED}|${WORD}`, "gu");
const DENSE = new RegExp(`${UNSPACED}{12}`, "u");
const HUMP = pattern("hump");

/**
 * The passage with the most of the query, as pairs of a text and whether it is marked.
 * Each of the `marks` is a term, with its `weight` and its `spellings`.
 */
export function excerptOf(text, marks) {
  // A character of Chinese or Japanese is twice as wide, and says more.
  const length = DENSE.test(text) ? LENGTH / 2 : LENGTH;
  const splits = marks.length
    ? [piecesOf(text, (w) => [w]), piecesOf(text, (w) => w.split(HUMP))]
    : [];
  const spans = marks.map(({ spellings }) =>
    spellings.flatMap((spelling) => splits.flatMap((pieces) => spansOf(spelling, pieces))),
  );
  let best = { start: 0, weight: 0 };
  for (const [from] of spans.flatMap((each) => each.slice(0, MOST_STARTS))) {
    const start = Math.max(0, Math.min(from - LEAD, text.length - length));
    const isInside = ([first, end]) => first >= start && end <= start + length;
    const weight = marks.reduce((sum, mark, at) => sum + mark.weight * spans[at].some(isInside), 0);
    if (weight > best.weight) best = { start, weight };
  }
  const [start, end] = [gapNear(text, best.start), gapNear(text, best.start + length)];
  const pairs = [[start ? "…" : ""]];
  let at = start;
  for (const [from, to] of spans.flat().sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (from < at || to > end) continue;
    pairs.push([text.slice(at, from)], [text.slice(from, to), true]);
    at = to;
  }
  return [...pairs, [text.slice(at, end).trimEnd()], [end < text.length ? "…" : ""]];
}

/** A text's words, each cut up by `split`, as the index spells them and with their spans. */
function piecesOf(text, split) {
  const pieces = [];
  for (const found of text.matchAll(PIECE)) {
    let from = found.index;
    for (const piece of split(found[0])) {
      const word = /^[a-z\d]+$/i.test(piece) ? piece.toLowerCase() : whole(piece);
      pieces.push({ word, from, to: (from += piece.length) });
    }
  }
  return pieces;
}

function spansOf(spelling, pieces) {
  const fitsAt = (at) => spelling.every((words, n) => words.includes(pieces[at + n]?.word));
  const starts = [...pieces.keys()].filter(fitsAt);
  return starts.map((at) => [pieces[at].from, pieces[at + spelling.length - 1].to]);
}

/** The start of the next word, if that is close. Otherwise a place that splits no character. */
function gapNear(text, at) {
  if (!at || at >= text.length) return Math.min(at, text.length);
  const gap = text.slice(at - 1, at + 20).indexOf(" ");
  return gap >= 0 ? at + gap : at + /[\udc00-\udfff]/.test(text[at]);
}
