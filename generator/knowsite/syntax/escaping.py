"""Escapes a user's words, so that they read back as they were typed."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote

from knowsite.safe_yaml import YamlError, parse_yaml
from knowsite.syntax.parsers import plain

_SIGN = re.compile(r"[\\`*_\[\]<>&~$]")
# Each sign only where it could be read as markup, so that `a_b`, `[1]` and `~5` stay as they are.
_MARKUP = re.compile(
    r"""
      `
    | \\ (?! [^\W_] | [ ]\S )
    | (?<![ ]) \* | \* (?![ ])
    | (?! (?<=[^\W_]) _ [^\W_] | (?<=[ ]) _ [ ] ) _
    | \] (?=\() | \[ (?=\^)
    | < (?! [\s\d=<>-] ) | < (?= [^\s<>@]++ @ )
    | & (?= \#? \w+ ; )
    | ~ (?! \w | [ ] ) | (?<=[\w~]) ~ | (?<![ ]) ~ (?=[ ])
    | (?<![\s(]) \$ (?!\d) | \$ (?=\$|\Z)
    | \{ (?= %-? [ ]* comment )
    """,
    re.VERBOSE,
)
_MKDOCS_MARKUP = re.compile(r"[\\`*\[\]{<]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;|#|\w*$)")
_BRACKET = re.compile(r"(\\.)|[\[\]]")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_MKDOCS_ENTITIES = _ENTITIES | {"`": "&#96;", "\\": "&#92;"}
# Each ends just before the sign that would open a heading, list, quote, rule, table or definition.
_OPENS_A_BLOCK = re.compile(
    r"\n(?:\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+*] |[-+=|: ]+$|\[[ xX]\] |\[[^\]]+\]:))",
    re.M,
)
_OPENS_A_MKDOCS_BLOCK = re.compile(r"\A(?:\d++(?=[.)](?: |$))|(?=[-+#>=|~:]|!!!|\?\?\?))")
# Python-Markdown finds these even between backticks.
_FOUND_IN_CODE = re.compile(r"<(?:[!?/]|script|style|[^<>]*+(?:<|$))|&#|\\\Z|\A`|`\Z", re.I)
_AUTOLINK = re.compile(r"https?://[\w./#?:@=+,;%~-]+", re.ASCII)
# A hosting service would notify `@name`, link `#12` to an issue and make a link of an address.
_LIVE = re.compile(r"((?<!\w)@[\w/-]++|[#!]\d++|\bhttps?://[^\s`]++)")
_TAG = re.compile(r"<[A-Za-z/!?]")  # we show an unknown or unclosed one, but GitHub drops it
_ENDS_A_HEADING = re.compile(r"(?<![^ ])#(?=#*$)|#(?=[^{}]*\}$)")
_NOT_PLAIN = re.compile(r"^[\W_]|[:#\"'`\\]\s|\s#|:$|\t")
_NOT_A_STRING = re.compile(r"true|false|null|yes|no|on|off|[\d_.:eE+-]+", re.I)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def escaped(
    text: str, *, mkdocs: bool = False, in_link: bool = False, in_table: bool = False
) -> str:
    """Escapes a text for GitHub's Markdown or, with `mkdocs`, for Python-Markdown."""
    if not (_SIGN.search(text) or "{" in text or "|" in text):  # as in most texts
        return text
    signs, entities = (_MKDOCS_MARKUP, _MKDOCS_ENTITIES) if mkdocs else (_MARKUP, _ENTITIES)
    text = signs.sub(lambda sign: entities.get(sign[0], f"\\{sign[0]}"), text)
    if in_link:
        text = _BRACKET.sub(lambda found: found[1] or f"\\{found[0]}", text)
    return text.replace("|", r"\|") if in_table else text


def in_markdown(text: str) -> str:
    """Escapes a text for a user's own file, which any tool may read.

    Every sign is escaped, or none needs it.
    """
    is_plain = plain(text) == text and not _TAG.search(text)
    return in_a_heading(text if is_plain else _SIGN.sub(r"\\\g<0>", text))


def in_a_heading(markdown: str, *, mkdocs: bool = False) -> str:
    """Keeps a `#` at its end from closing the heading or naming it."""
    if mkdocs:
        return f"{markdown[:-1]}&#35;" if markdown.endswith("#") else markdown
    return _ENDS_A_HEADING.sub(r"\\\g<0>", markdown) if "#" in markdown else markdown


def in_a_link(markdown: str) -> str:
    """Escapes its brackets if they do not pair up, since one would end the link's words."""
    is_balanced = markdown.count("[") == markdown.count("]")
    return markdown if is_balanced else re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", markdown)


def outside_backticks(text: str) -> str:
    """Escapes with backslashes alone whatever opens a tag, a link or emphasis. Code stays code."""
    return re.sub(r"(`[^`]*+`)|[\\<\[*]|(?<!\w)_", lambda sign: sign[1] or f"\\{sign[0]}", text)


def as_paragraph(markdown: str, *, mkdocs: bool = False) -> str:
    """Keeps the start of each line from opening another kind of block."""
    if not mkdocs:
        return _OPENS_A_BLOCK.sub(lambda start: start[0] + "\\", f"\n{markdown}")[1:]
    if not (start := _OPENS_A_MKDOCS_BLOCK.match(markdown)):
        return markdown
    sign, rest = markdown[start.end()], markdown[start.end() + 1 :]
    return start[0] + (f"\\{sign}" if sign in ".)-+#>!" else f"&#{ord(sign)};") + rest


def in_a_comment(text: str) -> str:
    """Escapes a text for a pull request or an issue, where it must notify and link nobody."""
    parts = _LIVE.split(text)
    parts[::2] = [escaped(part, in_link=True, in_table=True) for part in parts[::2]]
    parts[1::2] = [f"`{part}`" for part in parts[1::2]]
    return "".join(parts).replace("``", "` `")


def with_code(sentence: str, escape: Callable[[str], str]) -> str:
    """Escapes one of our own sentences, which marks code with backticks and may quote a user."""
    parts = sentence.split("`")
    if len(parts) % 2 == 0:
        return escape(sentence)
    return "".join(code_span(part) if at % 2 else escape(part) for at, part in enumerate(parts))


def code_span(
    code: str, *, mkdocs: bool = False, in_table: bool = False, as_tag: bool = False
) -> str:
    """Puts code between backticks, or in a `<code>` where they would not hold it."""
    code = " ".join(code.split()) if mkdocs else code.replace("\n", " ").replace("\r", " ").strip()
    if not code:
        return ""
    has_a_bar = in_table and "|" in code
    if as_tag or (mkdocs and (has_a_bar or _FOUND_IN_CODE.search(code))):
        return f"<code>{escaped(code, mkdocs=mkdocs, in_link=True).replace('|', '&#124;')}</code>"
    fence, space = backticks_around(code), " " * ("`" in (code[0], code[-1]))
    code = code.replace("|", r"\|") if has_a_bar else code
    return f"{fence}{space}{code}{space}{fence}"


def backticks_around(code: str, least: int = 1) -> str:
    """Returns a run of backticks that is longer than any in the code."""
    longest = max(map(len, re.findall("`+", code))) if "`" in code else 0
    return "`" * max(least, longest + 1)


def link(shown: str, address: str) -> str:
    """Writes a link. `shown` is Markdown already."""
    return f"[{shown}]({quote(address, safe='/#?:@&=+,;%~!$', errors='replace')})"


def is_an_autolink(address: str) -> bool:
    """Whether every dialect makes a link of it when it stands between `<` and `>`."""
    return _AUTOLINK.fullmatch(address) is not None


def in_yaml(text: str, *, in_list: bool = False) -> str:
    """Quotes a value where a reader of YAML, or of kontext's lines, could misread it."""
    is_typed = _NOT_A_STRING.fullmatch(text) and not _ISO_DAY.fullmatch(text)
    if not (is_typed or _NOT_PLAIN.search(text) or (in_list and re.search(r"[,\[\]{}?]", text))):
        try:
            if (node := parse_yaml(f"key: {text}").get("key")) and node.text == text:
                return text
        except YamlError:
            pass
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def address(target: str, origin: str) -> str:
    """Returns the address of one file, in a link from another."""
    relative = posixpath.relpath(f"/root/{target}", posixpath.dirname(f"/root/{origin}"))
    return re.sub(r"[\s()<>\[\]%#?|\"\\:]", lambda found: quote(found[0]), relative)


def cased(word: str, like: str) -> str:
    """Returns a word in the letter case of `like`."""
    if like.isupper() and len(like) > 1:
        return word.upper()
    return word.lower() if like.islower() else word[:1].upper() + word[1:].lower()


def with_lines(text: str, at: int, lines: Iterable[str], replacing: int = 0) -> str:
    """Inserts lines before the line at index `at`, in place of `replacing` old ones."""
    old = text.split("\n")
    return "\n".join([*old[:at], *lines, *old[at + replacing :]])


def appended(text: str, addition: str, gap: str = "\n") -> str:
    """Adds to the end of a text.

    `gap` is what must stand between them. Line ends that are already there count.
    """
    missing = len(gap) - (len(text) - len(text.rstrip("\n"))) if text else 0
    return text + "\n" * max(missing, 0) + addition
