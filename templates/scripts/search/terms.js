// Looks up the terms of a query, and splits or corrects those that no row holds, as
// search/terms.py does.

import { SETTINGS } from "knowsite/search/settings.toml";
import { find, placesOf } from "./matching.js";
import { guesses } from "./spelling.js";
import { partsOf, pattern, UNSPACED, whole, wordsOf } from "./words.js";

const OPENS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");
const SHORTEST_HALF = SETTINGS.words.shortest_inside;

/** The terms that stand for a typed one: mostly itself, and none for a stop word. */
export async function lookUp(index, typed, isLiteral = false) {
  const core = isLiteral ? typed : coreOf(typed, index.stopWords);
  if (core !== typed) return each(index, [core]);
  // No row has this name, so its number and words may stand apart.
  const name = pattern("numbered").exec(typed)?.[1];
  if (!isLiteral && name?.includes("-")) return each(index, wordsOf(name));
  const term = await termOf(index, typed);
  if (term.matches.size || isLiteral) return [term];
  if (OPENS_UNSPACED.test(typed)) {
    const terms = await each(index, await segmentsOf(index, wordsOf(typed)));
    return terms.length ? terms : [term];
  }
  // `event-driven` is prose, so its words may stand apart.
  if (/^\p{L}+([-/]\p{L}+)+$/u.test(typed)) return each(index, typed.split(/[-/]/));
  for await (const meant of guesses(index, typed)) {
    if (index.stopWords.has(meant)) return [];
    const found = await find(index, meant);
    if (found.matches.size) return [{ typed, meant, ...found }];
    // A compound as German makes them, whose halves some row holds apart.
    const halves = meant.split(" ").filter(({ length }) => length >= SHORTEST_HALF);
    if (halves.length < 2) continue;
    const [first, second] = await Promise.all(halves.map((half) => termOf(index, half)));
    if ([...first.matches.keys()].some((row) => second.matches.has(row))) return [first, second];
  }
  // An identifier that is half remembered, or pasted with other arguments.
  const parts = partsOf(typed);
  const known = await Promise.all(parts.map(async (p) => (await index.words(p)).includes(p)));
  return parts.length > 1 && known.every(Boolean) ? each(index, parts) : [term];
}

/** Adds to two neighbouring terms the rows that hold them as one word, as "SHA256" does. */
export async function addJoined(index, terms) {
  const pairs = terms.slice(1).map((second, at) => [terms[at], second]);
  const joined = await Promise.all(pairs.map(([a, b]) => find(index, a.typed + b.typed)));
  pairs.forEach((pair, at) => {
    const exact = [...joined[at].matches].filter(([, { credit }]) => credit === 1);
    for (const term of exact.length ? pair : []) {
      term.spellings.push(joined[at].spellings[0]);
      for (const [row, match] of exact) {
        if ((term.matches.get(row)?.strength ?? 0) < match.strength) term.matches.set(row, match);
      }
    }
  });
}

const termOf = async (index, typed) => ({ typed, ...(await find(index, typed)) });

/** A term of an unspaced script without the stop words at its ends. */
function coreOf(term, stopWords) {
  const shorter = OPENS_UNSPACED.test(term) && withoutAStopWord(term, stopWords);
  return shorter ? coreOf(shorter, stopWords) : term;
}

/**
 * Takes a stop word off an end of an unspaced run, the longest first. Empty if it has none.
 * Two characters stay, unless they are a stop word, so that 用户 is not cut to 户.
 */
function withoutAStopWord(run, stopWords) {
  const [characters, isKorean] = [[...run], pattern("korean").test(run)];
  const isStop = (part) => stopWords.has(whole(part.join("")));
  const longest = Math.min(characters.length - 1, SETTINGS.words.longest_particle);
  for (let cut = isStop(characters) ? 0 : longest; cut > 0; cut--) {
    const ends = [[characters.slice(-cut), characters.slice(0, -cut)]];
    if (!isKorean) ends.push([characters.slice(0, cut), characters.slice(cut)]);
    for (const [end, rest] of ends) {
      const isEnough = rest.length > 1 || (cut > 1 && !isKorean && isStop(rest));
      if (isEnough && isStop(end)) return rest.join("");
    }
  }
  return "";
}

async function each(index, words) {
  const telling = words.filter((word) => !index.stopWords.has(whole(word)));
  const terms = telling.slice(0, SETTINGS.most_terms).map((word) => lookUp(index, word));
  return (await Promise.all(terms)).flat();
}

/** Splits unspaced text into the longest runs that the index holds, which stand in for words. */
async function segmentsOf(index, characters) {
  const words = characters.map((character) => [character]);
  const isHeld = async (start, end) => (await placesOf(index, words.slice(start, end))).length;
  const segments = [];
  for (let start = 0; start < characters.length;) {
    let end = start + 1;
    while (end < characters.length && (await isHeld(start, end + 1))) end++;
    const run = characters.slice(start, end).join("");
    // Thai and its neighbours are written in letters, of which a word takes more.
    const isWord = end - start >= (run >= "\u3040" ? 2 : 4);
    if (isWord) segments.push(run);
    start = isWord ? end : start + 1;
  }
  return segments;
}
