// Results as list items. Every text goes in as text.

import { pageAt } from "../disk.js";
import { element } from "../dom.js";
import { anyOf, number, parts, say, sayCount } from "../language.js";

const MOST_SUCCESSORS = 3;

export function resultItem(card) {
  const item = element("li", { class: card.retired ? "ks-hit ks-hit--retired" : "ks-hit" });
  const title = element("p", { class: "ks-hit__title" }, link(card, { class: "ks-hit__link" }));
  if (card.status) title.append(" ", badge(card.status, card.label));
  if (card.stale) title.append(" ", badge("stale", say("Stale")));
  item.append(title);
  if (card.current) item.append(successors(card.current));
  if (card.replaces)
    item.append(
      element(
        "p",
        { class: "ks-hit__text" },
        say("Replaces “%(title)s”.", { title: card.replaces }),
      ),
    );
  const excerpt = element("p", { class: "ks-hit__text" }, ...withMarks(card.excerpt ?? []));
  if (!["", card.title].includes(excerpt.textContent.replace(/\.$/, ""))) item.append(excerpt);
  if (card.facts) item.append(element("p", { class: "ks-hit__facts" }, card.facts.join(" · ")));
  return item;
}

export function summary({ total, complete, isPartial, unfiltered, missing, spelt }) {
  const absent = anyOf(missing.map((text) => say("“%(text)s”", { text })));
  const found = !isPartial
    ? sayCount("%(num)s result.", "%(num)s results.", total)
    : complete
      ? sayCount(
          "%(num)s result, %(number)s with every word.",
          "%(num)s results, %(number)s with every word.",
          total,
          { number: number(complete) },
        )
      : sayCount(
          "%(num)s result, none with every word.",
          "%(num)s results, none with every word.",
          total,
        );
  return [
    spelt && say("Showing results for “%(words)s”.", { words: spelt }),
    absent && say("Nothing mentions %(words)s.", { words: absent }),
    total ? found : unfiltered ? say("No results with these filters.") : say("No results."),
  ]
    .filter(Boolean)
    .join(" ");
}

function link(card, attributes = {}) {
  const words = withMarks(card.heading ?? [[card.title]]);
  return element("a", { ...attributes, href: pageAt(card.url) }, ...words);
}

function withMarks(pairs) {
  return pairs.map(([text, isMarked]) => (isMarked ? element("mark", {}, text) : text));
}

function badge(status, label) {
  return element("span", { class: `ks-badge ks-badge--${status}` }, label);
}

function successors(ends) {
  const links = ends
    .slice(0, MOST_SUCCESSORS)
    .flatMap((end, index) => [
      index && ", ",
      link(end),
      ...(end.retired ? [" ", badge(end.status, end.label)] : []),
    ]);
  const entries =
    ends.length > MOST_SUCCESSORS ? parts("%(entries)s and more", { entries: links }) : links;
  const line = ends.every((end) => end.retired)
    ? parts("Last replaced by %(entries)s", { entries })
    : parts("Now: %(entries)s", { entries });
  return element("p", { class: "ks-hit__now" }, ...line);
}
