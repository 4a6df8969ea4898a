"""The fields on one line: `Name: value`, with bold names, bullets, badges or several in a row."""

from collections.abc import Iterator

from knowsite.document.inline import badges
from knowsite.document.lines import text_start
from knowsite.document.parts import Field, Span
from knowsite.regexes import regex
from knowsite.vocabulary import STATUSES, key_of, meaning_of

_NAME = regex(
    r"(?:<(?:p|li|ul|div|span|sub|small)\b[^<>]*+>\s*+)*+"
    r"(?:[^\w\s*`\[<|!#]{1,3} ?|:\w{1,30}: )?(?P<open>\*{1,3}+|_{1,2}+|`|<b>|<strong>|<em>)?"
    r"(?:[^\w\s*]{1,3} )?(?P<name>[^\W\d_][\w \xa0()/'’-]{0,40}+)"
    r"(?P<close>\*{1,3}+|`|</b>|</strong>|</em>)?\s*+(?P<colon>[:：](?!//))?"
    r"(?P<late>\*{1,3}+|_{1,2}+|`(?= )|</b>|</strong>|</em>)?\s*+"
)
# Without a colon or bold type, only a name that states the record's standing is taken for one.
_DASHED = regex(r"([^\W\d_]{2,12}+) [-–—·] ")
# Every field has one of these, and most lines of prose have none.
_SIGN_OF_A_FIELD = regex(r"[:：*_<·–—-](?<![^ ]-)")
_STANDING = ("status", "date", "marking")
# After the first kind of border any short name opens a field; after the second, a known one.
_BORDER = regex(
    r"(?:(\s[|·•]\s|[｜・]|<br ?/?>|</(?:p|li|div|h[1-6])>)"
    r"|[;,.]\s|\s[-–—/]\s|\s\s|\s(?=\*\*\w))\s*+"
)
_LATE_STATUS = regex(r"\. \**+Status\**+:[ *]++([A-Za-z]++)")
_ENDINGS = (
    "\\",
    "<br>",
    "<br/>",
    "<br />",
    "</p>",
    "</li>",
    "</ul>",
    "</div>",
    "</sub>",
    "</small>",
)
_IMAGES_ONLY = regex(
    r"(?:\s|\[?!\[[^\]]*+\]\([^)]*+\)(?:\](?:\[[^\]]*+\])?\([^)]*+\))?|<img [^<>]*+>)++"
)
_EMOJI = regex(r":[a-z_0-9+-]{1,40}:")
_LONGEST_SEARCH = 2000


def line_fields(line: str, at: int, start: int | None = None) -> list[Field]:
    """Empty where it is no line of fields. Words before the first field have no name."""
    start = text_start(line) if start is None else start
    if "/badge/" in line and (shown := badge_fields(line, at, start)):
        return shown
    if not _SIGN_OF_A_FIELD.search(line, start):
        return []
    first = _field(line, at, start, len(line))
    rest = first.text if first else line
    if ":" not in rest and "：" not in rest and " · " not in rest:
        return [first] if first else []
    fields = [
        _field(line, at, begin, end)
        or Field("", "", line[begin:end], at + 1, "line", Span(at, begin, at, end))
        for begin, end in _stretches(line, at, start, first is not None)
    ]
    return fields if any(field.name for field in fields) else []


def badge_fields(line: str, at: int, start: int) -> list[Field]:
    """Empty unless the line holds pictures alone."""
    shown = badges(line) if _IMAGES_ONLY.fullmatch(line, start) else []
    return [Field(name, meaning_of(name), text, at + 1) for name, text in shown]


def _stretches(line: str, at: int, start: int, has_field: bool) -> Iterator[tuple[int, int]]:
    has_status = "Status" in line
    for border in _BORDER.finditer(line, start, start + _LONGEST_SEARCH):
        if not (border[1] or has_field or (has_status and _states_a_status(line, border.start()))):
            continue
        begin, before = border.end(), line[start : border.start()]
        dotted = line.find(" · ", line.find(" · ", begin) + 1)
        following = _field(line, at, begin, dotted if dotted > begin else len(line))
        is_inside = before.count("[") > before.count("]") or before.count("`") % 2
        if not following or is_inside or not before.strip():
            continue
        is_short = following.name.count(" ") < 3 and not any(map(str.isdigit, following.name))
        has_colon = ":" in line[begin : begin + 50]
        if (following.meaning and (border[1] or has_colon)) or (
            border[1] and has_field and is_short
        ):
            yield start, border.start()
            start, has_field = begin, True
    yield start, len(line)


def _states_a_status(line: str, at: int) -> bool:
    """After a sentence, as in "Drafted in May. Status: superseded"."""
    found = _LATE_STATUS.match(line, at)
    return found is not None and found[1].lower() in STATUSES


def _field(line: str, at: int, start: int, end: int) -> Field | None:
    found = _NAME.match(line, start, end)
    if found is None:
        return None
    name, column = found["name"].strip(" _\xa0"), found.end()
    is_closed = found["close"] or found["late"] or found["name"].rstrip().endswith("_")
    if not found["colon"]:
        dashed = _DASHED.match(line, start, end)
        if dashed and meaning_of(dashed[1]) in _STANDING and " · " not in line[dashed.end() : end]:
            name, column = dashed[1], dashed.end()
        elif found["open"] and found["open"] != "`" and is_closed and _needs_no_colon(name):
            column = end - len(line[column:end].lstrip("-–—· "))
        else:
            return None
    elif found["late"] and not found["open"]:
        column = found.start("late")
    elif found["open"] == "`" and not is_closed:
        return None  # all of it is code
    if name.count(" ") > 4 or (
        found["colon"]
        and line[found.start("colon") - 1] == " "
        and _EMOJI.match(line, found.start("colon"))
    ):
        return None

    text = line[column:end].rstrip()
    for _ in range(3):
        if text.endswith(_ENDINGS):
            text = text[: -1 if text[-1] == "\\" else text.rfind("<")].rstrip()
    length = len(text)
    if found["open"] and not is_closed and found["open"] in text:  # **Status: Accepted**
        length, text = text.find(found["open"]), text.replace(found["open"], "", 1)
    span = Span(at, column, at, column + length)
    return Field(name, meaning_of(name), text, at + 1, "line", span)


def _needs_no_colon(name: str) -> bool:
    """A bold `lore` or `Superseded` is a value, although a field may have that name."""
    return meaning_of(name) not in ("", "seat-address") and key_of(name) not in STATUSES
