"""Obsidian's `[[note|text]]` and `![[picture.png]]`, as ordinary links and images."""

from urllib.parse import quote

from knowsite.regexes import regex

BY_NAME = "[["  # opens an address that gives a file's name, wherever in the vault it is
_LINK = regex(
    r"(?<!\\)(!?)\[\[([^\[\]|#\\\n\0\1]*+)(?:#([^\[\]|\\\n]*+))?(?:\\?\|([^\[\]\n]*+))?\]\]"
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")


def with_wiki_links(text: str, prose: str) -> str:
    """Every line keeps its number."""
    parts, kept = [], 0
    for found in _LINK.finditer(prose):
        name, fragment = found[2].strip(), (found[3] or "").strip()
        shown = text[found.start(4) : found.end(4)].strip() if found[4] else ""
        if not name and not fragment:
            continue
        address = quote(f"{BY_NAME}{name}", errors="replace") if name else ""
        if fragment and not fragment.startswith("^"):  # a block's id is not kept
            address += f"#{quote(fragment.rpartition('#')[2], errors='replace')}"
        if found[1] and name.lower().endswith(_PICTURES):
            width = shown.partition("x")[0]
            sized = f'<img src="{address}" width="{width}">'
            link = sized if width.isdecimal() else f"![{shown}]({address})"
        else:
            link = f"[{shown or ' › '.join(filter(None, (name, fragment)))}]({address or '#'})"
        parts += [text[kept : found.start()], link]
        kept = found.end()
    return "".join(parts) + text[kept:]
