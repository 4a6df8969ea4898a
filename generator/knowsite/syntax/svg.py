"""Strips an SVG image of all that runs, or loads from elsewhere."""

import re
from base64 import b64decode, b64encode
from html import escape
from urllib.parse import unquote_to_bytes
from xml.parsers import expat

from knowsite.sources.decode import decode

_SVG = "http://www.w3.org/2000/svg"
_XHTML = "http://www.w3.org/1999/xhtml"
_XLINK = "http://www.w3.org/1999/xlink"
_XML = "http://www.w3.org/XML/1998/namespace"
BLANK = f'<svg xmlns="{_SVG}"/>'.encode()

_SHAPES = """svg g defs symbol use switch a title desc style image path rect circle ellipse line
    polyline polygon text tspan textPath marker pattern clipPath mask linearGradient radialGradient
    stop filter view foreignObject animate animateMotion animateTransform set mpath"""
# Diagram tools write their labels as HTML inside `foreignObject`.
_LABELS = """div span p br hr b i u s em strong small sub sup code pre font ul ol li table thead
    tbody tr td th h1 h2 h3 h4 h5 h6 blockquote body"""
_ELEMENTS = {_SVG: set(_SHAPES.split()), _XHTML: set(_LABELS.split())}
# draw.io keeps the whole editable diagram, hidden pages included, in `content`.
_DROPPED_ATTRIBUTES = {"content", "src", "srcset", "background", "ping", "base", "action"}
_EMBEDDED = re.compile(r"#|data:image/(?:png|jpe?g|gif|webp|avif)[;,]", re.I)
_ICON = re.compile(r"data:image/svg\+xml([^,]*+),(.*)", re.I | re.S)
_DEEPEST_ICON = 2
_FOLLOWABLE = re.compile(r"#|https?://|mailto:", re.I)
_CSS_LOAD = re.compile(
    r"""@import[^;]*+;?|(?:url|src|image-set)\((?!\s*+["']?(?:#|data:(?:image|font|appl)))[^)]*+\)?""",
    re.I,
)
_CSS_COMMENT = re.compile(r"/\*(?:[^*]|\*(?!/))*+(?:\*/)?")


class BadSvg(Exception):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def sanitise_svg(data: bytes, depth: int = 0) -> bytes:
    """Returns a drawing with only the allowed elements and attributes. Raises BadSvg.

    `depth` counts the drawings that this one is embedded in.
    """
    writer = _Writer(depth)
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = writer.open
    parser.EndElementHandler = writer.close
    parser.CharacterDataHandler = writer.text
    parser.EntityDeclHandler = _check_entity
    try:
        parser.Parse((decode(data) or "").lstrip(), True)
    except (expat.ExpatError, ValueError):
        raise BadSvg(parser.CurrentLineNumber) from None
    if not writer.parts or not writer.parts[0].startswith("<svg "):
        raise BadSvg(1)
    return "".join(writer.parts).encode()


def text_alone(svg: str) -> str:
    """Replaces each character of a clean drawing's tags with a space."""
    return re.sub(r"<[^<>]*+>", lambda tag: re.sub(r".", " ", tag[0]), svg)


def _check_entity(name: str, is_parameter: int, value: str | None, *source: object) -> None:
    """Raises for an entity that is external, nested or long.

    Illustrator names its namespaces with entities. Any other use could expand without end.
    """
    if value is None or "&" in value or len(value) > 200:
        raise ValueError(name)


class _Writer:
    def __init__(self, depth: int) -> None:
        self._depth = depth
        self.parts: list[str] = []
        self._open: list[tuple[str, str]] = []
        self._skipped = 0
        self._css: list[str] = []

    def open(self, qualified: str, attributes: dict[str, str]) -> None:
        space, _, name = qualified.rpartition(" ")
        space = space or _SVG
        in_style = bool(self._open) and self._open[-1][1] == "style"
        if self._skipped or in_style or not _is_allowed(space, name, attributes):
            self._skipped += 1
            return
        kept = {} if self._open and self._open[-1][0] == space else {"xmlns": space}
        if not self._open:
            kept["xmlns:xlink"] = _XLINK
        for key, value in attributes.items():
            if attribute := _attribute(name, key, value, self._depth):
                kept[attribute[0]] = attribute[1]
        written = "".join(f' {key}="{escape(value)}"' for key, value in kept.items())
        self.parts.append(f"<{name}{written}>")
        self._open.append((space, name))

    def close(self, qualified: str) -> None:
        if self._skipped:
            self._skipped -= 1
            return
        self.parts.append(escape(_inert_css("".join(self._css)), quote=False))
        self._css = []
        self.parts.append(f"</{self._open.pop()[1]}>")

    def text(self, text: str) -> None:
        if self._skipped or not self._open:
            return
        if self._open[-1][1] == "style":
            self._css.append(text)
        else:
            self.parts.append(escape(text, quote=False))


def _is_allowed(space: str, name: str, attributes: dict[str, str]) -> bool:
    animated = attributes.get("attributeName", "").strip().lower().rpartition(":")[2]
    if animated == "href" or animated.startswith("on") or animated in _DROPPED_ATTRIBUTES:
        return False
    is_filter = space == _SVG and bool(re.fullmatch(r"fe[A-Z][A-Za-z]+", name))
    return is_filter or name in _ELEMENTS.get(space, ())


def _attribute(element: str, qualified: str, value: str, depth: int) -> tuple[str, str] | None:
    space, _, name = qualified.rpartition(" ")
    prefix = {"": "", _XLINK: "xlink:", _XML: "xml:"}.get(space)
    lowered = name.lower()
    if prefix is None or lowered.startswith(("on", "data-")) or lowered in _DROPPED_ATTRIBUTES:
        return None
    if lowered == "href":
        if element == "image" and (icon := _ICON.match(value.strip())):
            return (prefix + name, drawing) if (drawing := _clean_icon(icon, depth)) else None
        allowed = _FOLLOWABLE if element == "a" else _EMBEDDED
        return (prefix + name, value.strip()) if allowed.match(value.strip()) else None
    return prefix + name, _inert_css(value)


def _clean_icon(icon: re.Match[str], depth: int) -> str | None:
    """Sanitises an embedded drawing, as the one around it is. None where it cannot be kept."""
    data = unquote_to_bytes(icon[2])
    try:
        # draw.io leaves out the word `base64`.
        data = data if data.lstrip().startswith(b"<") else b64decode(data + b"==")
        drawing = sanitise_svg(data, depth + 1) if depth < _DEEPEST_ICON else None
    except (BadSvg, ValueError):
        return None
    return f"data:image/svg+xml;base64,{b64encode(drawing).decode()}" if drawing else None


def _inert_css(css: str) -> str:
    # An escape could spell `url` another way.
    return _CSS_LOAD.sub("none", _CSS_COMMENT.sub(" ", css.replace("\\", "")))
