// Turns text into the words and keys that the index holds, as search/words.py does.

import { SETTINGS } from "knowsite/search/settings.toml";

export const NAME = "§";
export const INSIDE = "¶";
export const UNSPACED = SETTINGS.characters.unspaced;

/** One of the shared patterns. */
export const pattern = (name, flags = "") => new RegExp(SETTINGS.patterns[name], flags);

const IGNORED = new RegExp(SETTINGS.characters.ignored, "gu");
const SPELT_AS = SETTINGS.characters.spelt_as;
const RESPELT = new RegExp(Object.keys(SPELT_AS).join("|"), "g");
const WORD = new RegExp(`${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}])+`, "gu");
const [LANGUAGE, HUMP] = [pattern("language", "g"), pattern("hump", "g")];

/** A text's words, in lower case and without accents. */
export function wordsOf(text) {
  const spelt = text.replace(LANGUAGE, (sign) => (sign === "#" ? "sharp" : "plusplus"));
  // By way of capitals, `ß` becomes `ss`.
  const lower = spelt.normalize("NFKD").toUpperCase().toLowerCase();
  const plain = lower.replace(RESPELT, (letter) => SPELT_AS[letter]);
  return plain.replace(IGNORED, "").normalize("NFC").match(WORD) ?? [];
}

/** A text's words, with each identifier in its parts: `maxAge` is `max`, `age`. */
export const partsOf = (text) => wordsOf(text.replace(HUMP, " "));

/** A term as one word: `deliveredat` for `delivered_at`. */
export const whole = (term) => wordsOf(term).join("");

export const digitsApart = (words) => words.flatMap((word) => word.match(/\d+|\D+/g));

/** The key of an id or a number. `ADR-007` and `adr7` have the same. */
export function nameKey(name) {
  const parts = digitsApart(wordsOf(name)).map((part) => part.replace(/^0+(?=.)/, ""));
  return NAME + parts.join("·");
}
