"""Parses dates as people write them, and changes the day in a text.

A time and a zone are ignored, so no date ever shifts.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from knowsite.config.options import DateOrder
from knowsite.vocabulary import folded, folded_in_place, key_of, meanings_in, pattern_of, phrases

MONTHS = {
    name: int(number) for number in meanings_in("months") for name in phrases("months", number)
}
_MONTH = rf"(?<![a-z])(?P<name>{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![a-z])"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_YEAR = r"(?P<year>\d{4})(?!\d)"
_GAP = r"(?:[ ,._/-]|of |de ){0,5}"
# The form that starts earliest wins, and of those the first.
_FORMS = (
    r"(?<!\d)(?P<year>\d{4}) ?[-/._年년 ] ?(?P<month>\d\d?) ?[-/._月월 ] ?"
    r"(?P<day>\d\d?)(?![\da-su-y])",
    r"(?<!\w)(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?![0-9a-su-z])",
    r"(?<![\w.])(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)(?!\d)",
    r"(?<!\d)(?P<first>\d\d?) ?[-/ ] ?(?P<second>\d\d?) ?[-/ ] ?(?P<year>\d{4})(?!\d)",
    r"(?<!\d)(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<year>\d\d)(?!\d)",
    rf"(?<!\d){_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
    rf"(?<!\d){_DAY}[- /]{_MONTH}[- /]'?(?P<year>\d\d)(?![\d:])",
    rf"{_MONTH}{_GAP}(?:the )?{_DAY}(?!\d){_GAP}{_YEAR}",
    rf"(?<!\d){_YEAR}{_GAP}{_MONTH}(?:{_GAP}{_DAY}(?!\d))?",
    rf"{_MONTH}{_GAP}{_YEAR}",
    r"(?<![\d/.-])(?P<year>\d{4})[-/年](?P<month>\d\d?)(?![\d/-]|\.\d)",
    r"(?<![\d/.-])(?P<month>\d\d?)[-/.](?P<year>\d{4})(?!\d)",
)
BLANK_DATE = re.compile("yyyy|aaaa|jjjj", re.I)  # as a template has it
_DASHES = {ord(dash): "-" for dash in "‐‑‒–—−"}
# Zones are listed, since a title may follow: "10:30 JWT keys".
_ZONE = r"(?:utc|gmt|[ecmp][sd]?t|[cew]es?t|ae[sd]t|[bijk]st|brt|hkt|sgt|msk)"
_TIME_AFTER = re.compile(
    rf"[日일]|[t ]\d\d?:\d\d(?::[\d.]++)?(?: ?[ap]m\b)?(?:z| {_ZONE}\b)?(?:[+-]\d\d:?\d\d)?"
)
_PLAIN = _DASHES | dict.fromkeys([*range(0x300, 0x370), ord("\\")])
_TIME = re.compile(r"(?<= )\d\d?:\d\d(?::\d\d)?(?: (?:utc|gmt|[a-z]{1,3}t))?(?= \d{4})")
_LONGEST = 200


class ParsedDate(NamedTuple):
    """The result of parsing a date.

    With neither `value` nor `choices`, the text holds no date.
    """

    value: date | None = None
    choices: tuple[date, date] | None = None  # when ambiguous: day first, then month first
    order: DateOrder | None = None  # the order that it proves, as 31/03/2025 does
    month_only: bool = False  # `value` is then the first of the month


def parse_date(text: str, order: DateOrder | None = None) -> ParsedDate:
    """The first date in `text`. `order` decides one such as 03/04/2024."""
    if len(text) == 10 and text[4] == text[7] == "-":
        try:
            return ParsedDate(date.fromisoformat(text))
        except ValueError:
            pass
    plain = unicodedata.normalize("NFKD", text[:_LONGEST].lower()).translate(_PLAIN)
    plain = " ".join(_TIME.sub(" ", unicodedata.normalize("NFC", plain)).split())
    matches = [found for form in _FORMS if (found := re.search(form, plain))]
    if not matches:
        return ParsedDate()
    parts = min(matches, key=lambda found: found.start()).groupdict()
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 70 else 1900
    if "first" in parts:
        return _either_order(year, int(parts["first"]), int(parts["second"]), order)
    month = MONTHS[parts["name"]] if "name" in parts else int(parts["month"])
    day = parts.get("day")
    return ParsedDate(real_date(year, month, int(day or 1)), month_only=not day)


def date_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yields where each date starts and ends in `text`, with any time of day that follows it."""
    plain, position = folded_in_place(text).translate(_DASHES), 0
    while matches := [
        found for form in _FORMS if (found := re.compile(form).search(plain, position))
    ]:
        start, position = min(matches, key=lambda found: found.start()).span()
        if time := _TIME_AFTER.match(plain, position):
            position = time.end()
        yield start, position


def _either_order(year: int, first: int, second: int, order: DateOrder | None) -> ParsedDate:
    day_first, month_first = real_date(year, second, first), real_date(year, first, second)
    if day_first == month_first:
        return ParsedDate(day_first)
    if not (day_first and month_first):
        return ParsedDate(
            day_first or month_first, None, "day-first" if day_first else "month-first"
        )
    if order:
        return ParsedDate(day_first if order == "day-first" else month_first)
    return ParsedDate(None, (day_first, month_first))


def real_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year >= 1000 else None
    except ValueError:
        return None


def is_only_a_day(text: str) -> bool:
    """Whether a value is one date, or none, with at most a word such as "on" before it."""
    start, stop = next(date_spans(text), (0, 0))
    rest = pattern_of("words", "when").sub("", folded(f"{text[:start]} {text[stop:]}"))
    return not key_of(rest) and not any(map(str.isdigit, rest))


def with_day(text: str, day: date | str) -> str:
    """Replaces the first date. A value that has none gains one in front."""
    span = next(date_spans(text), None)
    return f"{text[: span[0]]}{day}{text[span[1] :]}" if span else f"{day}; {text}"


def with_latest_day(text: str, day: date) -> str:
    """Puts a day before a value that tells of an earlier one, such as "2026-03-01 by Security"."""
    first, semicolon, earlier = text.partition(";")
    return f"{day}{semicolon}{earlier}" if is_only_a_day(first) else f"{day}; {text}"
