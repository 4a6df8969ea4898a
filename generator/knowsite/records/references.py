"""The ways in which a word or a link names a record.

Each rule is given the words, and the address if they are a link, and returns what they name.
"""

import re
from collections.abc import Sequence

from knowsite.model.words import path_in
from knowsite.sources.record_names import is_prose
from knowsite.syntax.extras import BY_NAME
from knowsite.vocabulary import phrases

# What stands before a record's number. The capitals are a project's proposals, such as KEP.
LABEL = "|".join([*phrases("words", "label"), "(?-i:[A-Z]{1,3}[EI]P)"])
POINT = "|".join(phrases("words", "point"))
_OF_ANY_SERIES = phrases("words", "point", "own_label")

_SPACED = re.compile(rf"(?i)(?:({LABEL})s?[ _#:]++|({POINT})s?[ _#:]++(?=0))(\d++)")
_SEVERAL = re.compile(r"(?i)([a-z]*+-?)(\d++)(?:\.\.(?:\1)?(\d++)|(?:/(?:\1)?\d++)++)")
_ID = re.compile(
    rf"(?i)(?:[\w-]++:)?(?:(?:[a-z]++[-_]){{0,2}}(?:{LABEL}|{POINT})[-_]?(?:[a-z]++[-_])?\d[\w.+-]*+"
    r"|(?-i:D-\d{2,5}|D\d{3,5})|0\d{2,5}|\d{3,8}+[-_](?:\d\d-\d\d-)?[^\W\d][\w.+-]*+)"
)
_FIRST_ID = re.compile(r"[A-Z]++-?\d++")
_LONGEST_RANGE = 30  # records


def link_into_a_log(words: str, address: str) -> Sequence[str]:
    """A link to the anchor of a heading names the record whose id opens both it and its words.

    >>> read("Supersedes [ADR-3](#adr-3-poll) and [D-04](old.md#d-04)")
    'supersedes ADR-3, supersedes old.md#D-04'
    """
    path, _, anchor = address.partition("#")
    id = _FIRST_ID.match(words)
    is_a_file = "://" not in path or is_prose(path)
    if id is None or not is_a_file or not f"{anchor}-".lower().startswith(f"{id[0].lower()}-"):
        return []
    return [f"{path_in(path)}#{id[0]}".removeprefix("#")]


def link_to_a_file(words: str, address: str) -> Sequence[str]:
    """A link names the file at its address, whatever its words say.

    >>> read("Supersedes [ADR-7](0003-poll.md)")
    'supersedes 0003-poll.md'
    """
    path = path_in(address).removeprefix(BY_NAME)
    return [path] if path and "://" not in path and not path.startswith("mailto:") else []


def web_address(words: str, address: str) -> Sequence[str]:
    """A full address names a record if it ends in one's name. A pull request is none.

    >>> read("Supersedes https://example.org/shop/blob/main/adr/0003-poll.md")
    'supersedes https://example.org/shop/blob/main/adr/0003-poll.md'
    """
    path = path_in(address).rstrip("/")
    name = path.rpartition("/")[2]
    is_a_record = is_prose(name) or ("-" in name and _ID.fullmatch(name))
    return [path] if "://" in path and is_a_record else []


def wiki_link(words: str, address: str) -> Sequence[str]:
    """Double brackets hold a record's name.

    >>> read("Supersedes [[poll for jobs|the old way]]")
    'supersedes poll for jobs'
    """
    return [words[2:-2].partition("|")[0]] if words.startswith("[[") and not address else []


def labelled_number(words: str, address: str) -> Sequence[str]:
    """A label gives a number its series. ADRs are the series that needs no label.

    >>> read("Supersedes ADR #3 and RFC 4")
    'supersedes 3, supersedes RFC-4'
    """
    found = None if address else _SPACED.fullmatch(words)
    if found is None:
        return []
    label = found[1] or found[2]
    return [found[3] if label.lower() in _OF_ANY_SERIES else f"{label}-{found[3]}"]


def several_numbers(words: str, address: str) -> Sequence[str]:
    """Two dots give a range, and slashes a list.

    >>> read("Supersedes ADR-008..010")
    'supersedes ADR-008, supersedes ADR-009, supersedes ADR-010'
    """
    found = _SEVERAL.fullmatch(words) if not address and _ID.match(words) else None
    if found is None:
        return []
    label, first, last = found.groups()
    if last is None:
        return [label + number.removeprefix(label) for number in words.split("/")]
    numbers = range(int(first), int(last) + 1)[:_LONGEST_RANGE]
    return [f"{label}{number:0{len(first)}}" for number in numbers]


def id_or_file_name(words: str, address: str) -> Sequence[str]:
    """A word names a record if it has the form of an id, or of a Markdown file's name.

    >>> read("This supersedes the timer in 0003-poll", "body")
    'partly-supersedes 0003-poll'
    """
    is_a_file = is_prose(words) and words.rfind(".") > 0
    return [words] if not address and (is_a_file or _ID.fullmatch(words)) else []


REFERENCES = (
    link_into_a_log,
    link_to_a_file,
    web_address,
    wiki_link,
    labelled_number,
    several_numbers,
    id_or_file_name,
)


def records_named(words: str, address: str = "") -> Sequence[str]:
    """Returns what the first rule that applies makes of a word or a link."""
    return next(filter(None, (rule(words, address) for rule in REFERENCES)), ())
