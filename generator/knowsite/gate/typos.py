"""Recognises a marking despite typing errors, and characters that only look like others."""

import re

_DISGUISED = re.compile("[\xad\x85\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff\uff01-\uff5e]")
_LORE = re.compile("lore(?<![a-z]lore)(?![a-z])")
# Common words that share letters with a key, and are too far from it to be a misspelling.
_END_OF_TAXONOMY = re.compile("nomy(?<!autonomy)(?<!economy)")
_NOT_VISIBILITY = ("visible", "invisible", "visibly")
_WORD = re.compile(r"[^\W\d_]{3,}")
_ESCAPE = re.compile(r"\\[xu]|&#(?!39;)")  # an apostrophe is no letter in disguise


def is_near(word: str, wanted: str, slips: int = 2) -> bool:
    """Whether `slips` letters added, dropped, changed or swapped turn one into the other."""
    if word == wanted or slips == 0 or abs(len(word) - len(wanted)) > slips:
        return word == wanted
    while word[:1] == wanted[:1]:
        word, wanted = word[1:], wanted[1:]
    repairs = (word[1:], wanted[:1] + word, wanted[:1] + word[1:], word[1::-1] + word[2:])
    return any(is_near(repaired, wanted, slips - 1) for repaired in repairs)


def undisguised(text: str) -> str:
    """Turns full-width letters into ASCII, and drops what is invisible."""
    return text if text.isascii() else _DISGUISED.sub(_plain, text)


def _plain(found: re.Match[str]) -> str:
    if found[0] >= "\uff01":
        return chr(ord(found[0]) - 0xFEE0)
    return "\n" if found[0] in "\x85\u2028\u2029" else ""


def may_declare(text: str) -> bool:
    """Whether a text may hold a marking.

    Any marking has its key or its value spelt out, so most texts need no closer look.
    """
    text = text.lower()
    if "taxo" in text or _END_OF_TAXONOMY.search(text):
        return True
    if ("\\" in text or "&#" in text) and _ESCAPE.search(text):
        return True
    if "lore" in text and _LORE.search(text):
        return True
    if "priv" not in text and "vate" not in text:
        return False
    lines = filter(_has_a_part_of_visibility, text.split("\n"))
    return any(_may_spell_visibility(word) for line in lines for word in _WORD.findall(line))


def _has_a_part_of_visibility(text: str) -> bool:
    return "visi" in text or "bil" in text or "lity" in text


def _may_spell_visibility(word: str) -> bool:
    """Whether a word is that key, misspelt, or a piece that markup has cut from it."""
    if not _has_a_part_of_visibility(word) or word in _NOT_VISIBILITY:
        return False
    return "visib" in word or word in "visibility" or is_near(word, "visibility")
