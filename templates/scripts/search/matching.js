// Finds the rows that hold one term of a query, and tells how well, as search/matching.py does.

import { SETTINGS } from "knowsite/search/settings.toml";
import { digitsApart, INSIDE, partsOf, wordsOf } from "./words.js";

const { credits: CREDITS, words: WORDS, bm25: BM25 } = SETTINGS;
const SHORT_PLURAL = new RegExp(SETTINGS.patterns.short_plural);

/** A term's `matches`, by row, and the `spellings` in which the rows hold it. */
export async function find(index, term) {
  const patterns = await Promise.all(
    patternsOf(index, term).map(async ([credit, coming]) => {
      const pattern = await Promise.all(coming);
      return { credit, pattern, starts: await placesOf(index, pattern) };
    }),
  );
  const matches = new Map();
  for (const { credit, starts } of patterns) {
    const byRow = new Map();
    for (const place of starts) {
      const row = index.rowOf(place);
      (byRow.get(row) ?? byRow.set(row, []).get(row)).push(place);
    }
    for (const [row, places] of byRow) {
      const had = matches.get(row) ?? { credit: 0, strength: 0, places: [] };
      matches.set(row, {
        credit: Math.max(had.credit, credit),
        strength: Math.max(had.strength, credit * strengthOf(index, row, places)),
        places: had.places.concat(places),
      });
    }
  }
  const held = patterns.filter(({ starts }) => starts.length);
  return { matches, spellings: held.map(({ pattern }) => pattern) };
}

/** Where a pattern starts. It lists, for each position in turn, the words that may stand there. */
export async function placesOf(index, pattern) {
  if (!pattern.every((words) => words.length)) return [];
  const [first, ...later] = await Promise.all(
    pattern.map(async (words) => (await Promise.all(words.map(index.places))).flat()),
  );
  const sets = later.map((places) => new Set(places));
  return first.filter((place) => sets.every((set, at) => set.has(place + at + 1)));
}

/** The ways in which a text may hold a term, each with its credit. */
function patternsOf(index, term) {
  const [words, parts] = [wordsOf(term), partsOf(term)];
  const whole = words.join("");
  const patterns = [
    [1, [formsOf(index, whole)]],
    [CREDITS.relative, [formsOf(index, whole, true)]],
    [CREDITS.start, [completionsOf(index, whole)]],
  ];
  if (SHORT_PLURAL.test(term)) patterns.push([1, [formsOf(index, whole.slice(0, -1))]]);
  if (whole.length >= WORDS.shortest_inside) {
    patterns.push([CREDITS.inside, [completionsOf(index, INSIDE + whole)]]);
  }
  const ways = [words, parts, digitsApart(words), digitsApart(parts)];
  const splits = new Map(ways.map((split) => [`${split}`, split]));
  for (const split of [...splits.values()].filter(({ length }) => length > 1)) {
    const pattern = split.map((word) => formsOf(index, word));
    const begun = [...pattern.slice(0, -1), completionsOf(index, split.at(-1))];
    patterns.push([CREDITS.parts, pattern], [CREDITS.start, begun]);
  }
  return patterns;
}

/** The words of the index that share a base with this one. */
async function formsOf(index, word, isLoose = false) {
  const bases = index.bases(word, isLoose);
  const shortest = WORDS.shortest_base;
  const alike = word.length >= shortest ? await index.words(word.slice(0, shortest)) : [word];
  return alike.filter((each) => index.bases(each, isLoose).some((base) => bases.includes(base)));
}

/** The commonest words that start so. The start of a number is another number. */
async function completionsOf(index, start) {
  if (start.length < WORDS.shortest_start || /^\d+$/.test(start)) return [];
  return (await index.words(start)).slice(0, WORDS.most_completions);
}

/** The weight of the best field, plus the part of BM25 that the body's count gives. */
function strengthOf(index, row, places) {
  const fields = places.map((place) => index.fieldOf(place));
  const count = fields.filter((field) => field === "body").length;
  const { k1, b } = BM25;
  const inBody = (count * (k1 + 1)) / (count + k1 * (1 - b + (b * index.sizes[row]) / 10));
  return Math.max(...[...new Set(fields)].map((field) => SETTINGS.fields[field])) + inBody;
}
