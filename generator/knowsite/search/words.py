"""Turns text into the words and keys that the index holds."""

import re
import unicodedata
from functools import lru_cache

from knowsite.search.settings import PATTERNS, SETTINGS

# Each opens a kind of key. No word holds one, so a key is never taken for a word.
NAME, INSIDE = "§", "¶"
UNSPACED = re.compile(SETTINGS["characters"]["unspaced"])

_IGNORED = re.compile(SETTINGS["characters"]["ignored"])
_SPELT_AS = str.maketrans(SETTINGS["characters"]["spelt_as"])
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_WORD = re.compile(r"[^\0-/:-@\[-`{-\x7f]+")  # as FTS5's `ascii` tokenizer has it
_DIGITS_OR_LETTERS = re.compile(r"[0-9]+|[^0-9]+")
# From the first sign that a word may have other forms, to the next space.
_FROM_A_JOINT = re.compile(
    r"""[-_A-Z./0-9] (?:
        (?<=[0-9])       # 500ms
      | (?<=\w[-_A-Z])   # max_age, maxAge
      | (?<=\w[./]) \w   # Node.js, CI/CD
    ) [^ ]*""",
    re.VERBOSE,
)
_COMPOUND = re.compile(r"\w[\w-]*")
_LONGEST_COMPOUND = 60
_ALSO_ONE_WORD = re.compile(
    r"""(?<![\w,.]) (?:
        [1-9]\d{0,2} (?:[,.]\d{3})++  # 1,000
      | \w++ \. (?i:js|net|io)        # Node.js
      | [A-Z]{1,3} / [A-Z]{1,3}       # CI/CD
    ) \b""",
    re.VERBOSE,
)
# Each group is what is left without a prefix, a unit or a plural.
_ALSO_BARE = re.compile(
    r"""\b (?:
        v (\d++ (?:\.\d++)++)          # v1.2
      | (\d++) [A-Za-z]{1,3} \b        # 500ms
      | ([A-Z]{2}) s \b                # PRs, which is too short for an ending to come off
    )""",
    re.VERBOSE,
)


def words_of(text: str) -> list[str]:
    """Splits a text into words, in lower case and without accents."""
    return _WORD.findall(_plain(text).lower())


def parts_of(text: str) -> list[str]:
    """Splits a text into words, and each identifier into its parts: `maxAge` is `max`, `age`."""
    return words_of(PATTERNS["hump"].sub(" ", text))


def whole(term: str) -> str:
    """Returns a term as one word: `deliveredat` for `delivered_at`."""
    return "".join(words_of(term))


def digits_apart(words: list[str]) -> list[str]:
    """Splits words where digits begin or end: `sha1` is `sha`, `1`."""
    return [part for word in words for part in _DIGITS_OR_LETTERS.findall(word)]


def name_key(name: str) -> str:
    """Returns the key of an id or a number. `ADR-007` and `adr7` have the same."""
    return NAME + "·".join(part.lstrip("0") or "0" for part in digits_apart(words_of(name)))


def inside_keys(text: str) -> list[str]:
    """Returns a key for each tail of a text's words. What stands inside a word starts a tail."""
    shortest = SETTINGS["words"]["shortest_inside"]
    words = (word for word in dict.fromkeys(words_of(text)) if len(word) <= _LONGEST_COMPOUND)
    return [INSIDE + word[at:] for word in words for at in range(2, len(word) - shortest + 1)]


def indexed(text: str) -> str:
    """Returns a text for FTS5 to split: its words, and then the other forms of its compounds."""
    text = text.replace("\n", " ")
    found = _FROM_A_JOINT.finditer(text)
    chunks = [text[text.rfind(" ", 0, each.start()) + 1 : each.end()] for each in found]
    return " ".join([_plain(text), *map(_other_forms, chunks)])


@lru_cache(maxsize=20_000)
def _other_forms(chunk: str) -> str:
    """Returns `maxage` for `max_age` and `max-age`, `max age` for `maxAge`, and the like."""
    chunk = UNSPACED.sub(" ", chunk)
    forms = [*map(whole, _ALSO_ONE_WORD.findall(chunk)), *map("".join, _ALSO_BARE.findall(chunk))]
    for compound in _COMPOUND.findall(chunk):
        if len(compound) <= _LONGEST_COMPOUND:
            words, parts = words_of(compound), parts_of(compound)
            forms += ["".join(words)] if len(words) > 1 else []
            forms += parts if parts != words else []
    return _plain(" ".join(forms))


def _plain(text: str) -> str:
    """Leaves FTS5 only ASCII to judge, so that its idea of a letter cannot differ from ours."""
    if "++" in text or "#" in text:
        text = PATTERNS["language"].sub(lambda m: "sharp" if m[1] == "#" else "plusplus", text)
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: _folded(run[0]), text)


@lru_cache(maxsize=20_000)
def _folded(run: str) -> str:
    # By way of capitals, `ß` becomes `ss`.
    lower = unicodedata.normalize("NFKD", run).upper().lower().translate(_SPELT_AS)
    return "".join(map(_spaced, unicodedata.normalize("NFC", _IGNORED.sub("", lower))))


@lru_cache(maxsize=20_000)
def _spaced(character: str) -> str:
    if UNSPACED.match(character):
        return f" {character} "
    return character if unicodedata.category(character)[0] in "LMN" else " "
