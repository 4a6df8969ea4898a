// Finds the terms of a query in a text.

import { INSIDE, pattern, UNSPACED, whole } from "./words.js";

const WORD = `(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}\\u00ad])+(?:\\+\\+|#(?!\\w))?`;
const PIECE = new RegExp(`${UNSPACED}|${WORD}`, "gu");
const HUMP = pattern("hump");
const PLAIN = /^[A-Z]?[a-z]+$/;
const SPLITS = [(w) => w.split(HUMP), (w) => w.match(/\d+|\D+/g)];
const MOST_JOINED = 4; // words of a compound

/** For each of the `marks`, the start and end of each place where the text has its spellings. */
export function spansOfEach(text, marks) {
  if (!marks.length) return [];
  const words = Array.from(text.matchAll(PIECE), (found) => pieceOf(found[0], found.index));
  const splits = [words, ...SPLITS.map((split) => cutUp(words, split))];
  const compounds = compoundsOf(text, words);
  return marks.map(({ spellings }) =>
    spellings.flatMap((spelling) => [
      ...splits.flatMap((pieces) => spansOf(spelling, pieces)),
      ...(spelling.length === 1 ? spansOf(spelling, compounds) : []),
    ]),
  );
}

/** Each run of words with only a sign between them, as one word: `maxage` for "max_age". */
function compoundsOf(text, pieces) {
  const compounds = [];
  pieces.forEach(({ word, from, to }, at) => {
    for (const next of pieces.slice(at + 1, at + MOST_JOINED)) {
      if (next.from !== to + 1 || text[to] === " ") break;
      compounds.push({ word: (word += next.word), from, to: (to = next.to) });
    }
  });
  return compounds;
}

/** A piece of a text that starts at `from`: its spelling in the index, and its span. */
function pieceOf(typed, from) {
  const word = /^[a-z\d]+$/i.test(typed) ? typed.toLowerCase() : whole(typed);
  return { typed, word, from, to: from + typed.length };
}

/** The pieces, each cut up by `split`. Most are plain words, which nothing splits. */
function cutUp(pieces, split) {
  const parts = [];
  for (const piece of pieces) {
    let from = piece.from;
    for (const part of PLAIN.test(piece.typed) ? [piece.typed] : split(piece.typed)) {
      parts.push(part === piece.typed ? piece : pieceOf(part, from));
      from += part.length;
    }
  }
  return parts;
}

function spansOf(spelling, pieces) {
  const tests = spelling.map((words) => {
    const known = new Set(words);
    const tails = words.filter((word) => word[0] === INSIDE).map((key) => key.slice(1));
    return (word) => known.has(word) || tails.some((tail) => word.endsWith(tail));
  });
  const spans = [];
  for (let at = 0; at + tests.length <= pieces.length; at++) {
    const fits = tests.every((test, n) => test(pieces[at + n].word));
    if (fits) spans.push([pieces[at].from, pieces[at + tests.length - 1].to]);
  }
  return spans;
}
