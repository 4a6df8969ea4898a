// Answers a request of the panel: ranks, filters, counts, and loads the first cards.

import { excerptOf, marked } from "./excerpt.js";
import { rank, rarityOf } from "./ranking.js";

/** The first `count` results of `query`. `filters` maps a filter's name to one value. */
export async function answer(index, { query, filters = {}, count, withCounts }) {
  const all = { rows: [...index.sizes.keys()], named: new Set(), terms: [] };
  const { rows, named, terms } = query ? await rank(index, query) : all;
  const isFiltered = Object.keys(filters).length > 0;
  const values = isFiltered || withCounts ? await index.file("filters") : {};
  const passing = filtered(rows, filters, values);
  // A successor is not known to pass a filter, so there all that is retired goes last.
  const tier = (row) => (named.has(row) ? 0 : ({ r: 2, n: 3 }[index.standings[row]] ?? 1));
  if (isFiltered) passing.sort((a, b) => tier(a) - tier(b));

  const found = terms.filter(({ matches }) => matches.size);
  const marks = found.map((term) => ({ ...term, weight: rarityOf(index, term) }));
  const cardOf = async (row) => {
    const [card, isNamed] = [await index.card(row), named.has(row)];
    const own = isNamed ? [] : marks;
    return {
      ...card,
      isNamed,
      heading: marked(card.title, own),
      excerpt: excerptOf(card.text, own),
    };
  };
  const own = await Promise.all(passing.slice(0, count).map(cardOf));
  const cards = isFiltered ? own : withSuccessors(own);
  const isComplete = (row) => named.has(row) || found.every(({ matches }) => matches.has(row));
  return {
    cards,
    total: Math.max(passing.length, cards.length),
    complete: passing.filter(isComplete).length,
    isPartial: !passing.every(isComplete),
    unfiltered: rows.length,
    more: passing.length > count,
    choices: index.choices,
    counts: withCounts && countsOf(rows, filters, values),
    missing: named.size ? [] : terms.filter((t) => !t.matches.size).map(({ typed }) => typed),
    spelt: found.some((t) => t.meant) ? found.map((t) => t.meant ?? t.typed).join(" ") : "",
  };
}

/** Puts whatever replaced a record right above it, if it is not higher. */
function withSuccessors(cards) {
  const listed = new Map();
  for (const card of cards) {
    for (const end of (!card.isNamed && card.current) || []) {
      const own = cards.find(({ url }) => url === end.url);
      if (!end.retired && !listed.has(end.url))
        listed.set(end.url, own ?? { ...end, replaces: card.title });
    }
    if (!listed.has(card.url)) listed.set(card.url, card);
  }
  return [...listed.values()];
}

function filtered(rows, filters, values) {
  const sets = Object.entries(filters).map(
    ([name, chosen]) => new Set(values[name].find(([slug]) => slug === chosen)?.[2]),
  );
  return rows.filter((row) => sets.every((set) => set.has(row)));
}

/** By filter and value: how many rows it would leave, with the other filters as they are. */
function countsOf(rows, filters, values) {
  const countsFor = ([name, choices]) => {
    const others = Object.fromEntries(Object.entries(filters).filter(([other]) => other !== name));
    const left = new Set(filtered(rows, others, values));
    const count = (held) => held.filter((row) => left.has(row)).length;
    return [name, new Map(choices.map(([slug, , held]) => [slug, count(held)]))];
  };
  return Object.fromEntries(Object.entries(values).map(countsFor));
}
