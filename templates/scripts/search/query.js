// Reads what somebody typed, as terms, phrases and names, as search/query.py does.

import { SETTINGS } from "knowsite/search/settings.toml";
import { nameKey, pattern, UNSPACED, whole, wordsOf } from "./words.js";

/** The record's number that a whole query is, if it is one. */
export const numberOf = (query) => pattern("number").exec(labelled(query.toLowerCase()))?.[1];

const labelled = (name) => name.normalize("NFKC").replace(pattern("label", "g"), " adr ").trim();
const INSIDE_A_NAME = ["file", "qualified", "numbered"];

export function parse(typed, stopWords) {
  const text = typed.slice(0, SETTINGS.longest_query).trim();
  const name = text.toLowerCase().replace(/^[[\]`]+|[[\]`]+$/g, "");
  const number = numberOf(name);
  const inner = INSIDE_A_NAME.flatMap((each) => pattern(each).exec(name)?.[1] ?? []);
  const names = pattern("prose").test(name) && !number ? [] : [name, ...inner];
  const all = (each, within) => [...within.matchAll(pattern(each, "g"))].map((found) => found[1]);
  const phrases = all("phrase", text).map(wordsOf);
  return {
    terms: number ? [text] : termsOf(text, stopWords),
    phrases: phrases.filter((words) => words.length),
    names: names.filter(whole).map(nameKey),
    numbers: (number ? [number] : all("number_in_text", labelled(name))).map(nameKey),
    isNumber: Boolean(number),
  };
}

function termsOf(text, stopWords) {
  const terms = text
    .replace(new RegExp(`${UNSPACED}+`, "gu"), " $& ")
    .split(pattern("between_terms"))
    .map((chunk) => chunk.replace(pattern("edges", "g"), "").replace(pattern("clitic", "g"), ""))
    .filter(whole);
  // In capitals, `IT` and `US` are names.
  const isName = (term) => /^[A-Z]{2,}$/.test(term) && text !== text.toUpperCase();
  const telling = terms.filter((term) => !stopWords.has(whole(term)) || isName(term));
  const distinct = new Map((telling.length ? telling : terms).map((term) => [whole(term), term]));
  return [...distinct.values()].slice(0, SETTINGS.most_terms);
}
