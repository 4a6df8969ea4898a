"""Shortens texts, compares names, and makes them safe for URLs."""

import hashlib
import re
import unicodedata
from urllib.parse import unquote

# What stands between two sentences. The point of "e.g." or "vs." ends none.
SENTENCE_GAP = re.compile(r"(?<=[.!?])(?<!\b[A-Za-z]\.)(?<!\b(?:ej|vs|cf)\.)\s++|(?<=。)\s*+")

_SAFE = re.compile(r"\w(?:[\w.-]{0,118}[\w-])?")
_UNSAFE_RUN = re.compile(r"[\W_]+")
_LONGEST_BYTES = 120
_OPENING_WORDS = 8


def clip(text: str, length: int) -> str:
    """Cuts a text to `length` characters, between words where there is a gap near the end."""
    if len(text) <= length:
        return text
    kept = text[: length - 1]
    # Chinese and Japanese have no spaces, and an address is one long word.
    gap = kept.rfind(" ", length * 3 // 4)
    return (kept[:gap] if gap > 0 else kept).rstrip(" ,;:.") + "…"


def first_sentence(text: str, fewest_words: int = 1) -> str:
    """Returns a text's first sentence, with the next ones while it has fewer words than wanted."""
    openings = (text[: gap.start()] for gap in SENTENCE_GAP.finditer(text))
    # Chinese and Japanese have no spaces by which to count words.
    return next((s for s in openings if s.endswith("。") or len(s.split()) >= fewest_words), text)


def caseless(name: str) -> str:
    """Returns a name in a form that ignores letter case, and how its accents are encoded."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


def slugify(text: str) -> str:
    """Returns lower-case words joined by hyphens. Different texts can share a slug."""
    return _UNSAFE_RUN.sub("-", unicodedata.normalize("NFC", text).lower()).strip("-")


def opening_of(line: str) -> str:
    """Returns a line's first words, which outlast a change of its markup or of its end."""
    return "-".join(slugify(line).split("-")[:_OPENING_WORDS])


def url_segment(name: str) -> str:
    """Returns `name` if it is safe in a URL, and otherwise its slug and a hash.

    With the hash, no other name can move it.
    """
    name = name if name.isascii() else unicodedata.normalize("NFC", name)
    fits = name.isascii() or len(name.encode(errors="replace")) <= _LONGEST_BYTES
    if fits and _SAFE.fullmatch(name) and name.lower() != "index.html":
        return name
    words = slugify(name).encode()[:_LONGEST_BYTES].decode(errors="ignore").rstrip("-")
    return f"{words}-{short_hash(name)}".lstrip("-")


def path_in(address: str) -> str:
    """Returns an address without its query and its anchor, and with its escapes undone."""
    return unquote(address.partition("#")[0].partition("?")[0])


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:6]
