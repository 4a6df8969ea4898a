// From a query to the rows that answer it, best first, as in search/ranking.py.

import { SETTINGS } from "knowsite/search/settings.toml";
import { placesOf } from "./matching.js";
import { parse } from "./query.js";
import { addJoined, lookUp } from "./terms.js";

const WEIGHTS = SETTINGS.weights;
const NEAR = [-3, -2, -1, 2, 3];

/** The `rows`, those of them that the query `named` by id or number, and its `terms`. */
export async function rank(index, text) {
  const query = parse(text, index.stopWords);
  const byName = await rowsByName(index, query);
  const named = [...byName, ...(await rowsWith(index, query.numbers))];
  // A name or a quotation means what it says.
  const isLiteral = query.isNumber || byName.length > 0 || query.phrases.length > 0;
  const looked = await Promise.all(query.terms.map((typed) => lookUp(index, typed, isLiteral)));
  const terms = looked.flat();
  if (!isLiteral) await addJoined(index, terms);
  const found = terms.filter(({ matches }) => matches.size);
  const scores = scoresOf(index, found);
  for (const words of query.phrases) {
    const pattern = words.map((word) => [word]);
    const holders = new Set((await placesOf(index, pattern)).map((place) => index.rowOf(place)));
    for (const row of scores.keys()) if (!holders.has(row)) scores.delete(row);
  }
  // Of several with one number, `OPS-0007` means that which has these words too.
  named.sort((a, b) => (scores.get(b)?.value ?? 0) - (scores.get(a)?.value ?? 0));
  const rows = [...new Set([...named, ...inOrder(index, scores)])];
  return { rows, named: new Set(named), terms };
}

/** The rows of the first of the query's names that is a row's, or the start of one. */
async function rowsByName(index, { names, isNumber }) {
  for (const name of names) {
    let rows = await rowsWith(index, [name]);
    if (!rows.length && !isNumber && name.includes("·")) {
      const longer = await index.words(name.replace(/\d$/, "$&·"));
      rows = await rowsWith(index, longer.slice(0, SETTINGS.words.most_completions));
    }
    if (rows.length) return rows;
  }
  return [];
}

async function rowsWith(index, keys) {
  return (await Promise.all(keys.map(index.places))).flat().map((place) => index.rowOf(place));
}

/** BM25 with weighted fields and a bonus for neighbours, times the share of terms matched. */
function scoresOf(index, terms) {
  const scores = new Map();
  const rarities = terms.map((term) => rarityOf(index, term));
  terms.forEach(({ matches }, at) => {
    for (const [row, { credit, strength, places }] of matches) {
      const score = scores.get(row) ?? scores.set(row, { value: 0, credit: 0 }).get(row);
      score.value += rarities[at] * strength;
      score.credit += credit;
      const earlier = terms[at - 1]?.matches.get(row)?.places;
      if (!earlier) continue;
      score.value += nearness(earlier, places) * Math.min(rarities[at - 1], rarities[at]);
    }
  });
  for (const [row, score] of scores) {
    const weight = index.standings[row] === "r" ? WEIGHTS.retired : 1;
    score.value *= (weight * score.credit) / terms.length;
  }
  return scores;
}

/** BM25's weight for a term. Words that only start so count where nothing else matches. */
export function rarityOf(index, { matches }) {
  const sure = [...matches.values()].filter(({ credit }) => credit >= SETTINGS.credits.relative);
  const count = sure.length || matches.size;
  return Math.log(1 + (index.standings.length - count + 0.5) / (count + 0.5));
}

function nearness(earlier, later) {
  const taken = new Set(earlier);
  const isMet = (gap) => later.some((place) => taken.has(place - gap));
  return isMet(1) ? WEIGHTS.adjacent : NEAR.some(isMet) ? WEIGHTS.near : 0;
}

/**
 * Orders rows by score, with unreviewed notes last.
 * A retired row does not come first while one in force holds as much of the query.
 */
function inOrder({ standings }, scores) {
  const isNote = (row) => standings[row] === "n";
  const rows = [...scores.keys()].sort(
    (a, b) => isNote(a) - isNote(b) || scores.get(b).value - scores.get(a).value || a - b,
  );
  if (standings[rows[0]] !== "r") return rows;
  const { credit } = scores.get(rows[0]);
  const holding = rows.filter((row) => standings[row] === "h" && scores.get(row).credit >= credit);
  return [...new Set([...holding.slice(0, 1), ...rows])];
}
