// The passage of a text that a result shows, and the query's words in that and in its title.

import { spansOfEach } from "./spans.js";
import { UNSPACED } from "./words.js";

const LENGTH = 180; // characters
const LEAD = 35;
const MOST_STARTS = 50; // of one term
const DENSE = new RegExp(`${UNSPACED}{12}`, "u");

/**
 * The passage with the most of the query, as pairs of a text and whether it is marked.
 * Each of the `marks` is a term, with its `weight` and its `spellings`.
 */
export function excerptOf(text, marks) {
  // A character of Chinese or Japanese is twice as wide, and says more.
  const length = DENSE.test(text) ? LENGTH / 2 : LENGTH;
  const spans = spansOfEach(text, marks);
  let best = { start: 0, weight: 0 };
  for (const [from] of spans.flatMap((each) => each.slice(0, MOST_STARTS))) {
    const start = Math.max(0, Math.min(from - LEAD, text.length - length));
    const isInside = ([first, end]) => first >= start && end <= start + length;
    const weight = marks.reduce((sum, mark, at) => sum + mark.weight * spans[at].some(isInside), 0);
    if (weight > best.weight) best = { start, weight };
  }
  const [start, end] = [gapNear(text, best.start), gapNear(text, best.start + length)];
  const pairs = pairsOf(text, spans.flat(), start, end);
  return [[start ? "…" : ""], ...pairs, [end < text.length ? "…" : ""]];
}

/** A whole text, as such pairs. */
export const marked = (text, marks) =>
  pairsOf(text, spansOfEach(text, marks).flat(), 0, text.length);

function pairsOf(text, spans, start, end) {
  const pairs = [];
  let at = start;
  for (const [from, to] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (from < at || to > end) continue;
    pairs.push([text.slice(at, from)], [text.slice(from, to), true]);
    at = to;
  }
  return [...pairs, [text.slice(at, end).trimEnd()]];
}

/** The start of the next word, if that is close. Otherwise a place that splits no character. */
function gapNear(text, at) {
  if (!at || at >= text.length) return Math.min(at, text.length);
  const gap = text.slice(at - 1, at + 20).indexOf(" ");
  return gap >= 0 ? at + gap : at + /[\udc00-\udfff]/.test(text[at]);
}
