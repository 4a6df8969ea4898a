"""A large site's frame, kept in files that its pages share.

A script writes it while the page is parsed, so Material finds the document that it expects.
Without scripts, a page has its styles and a line of links.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from knowsite.model.slugs import short_hash
from knowsite.pages.resources import TEMPLATES
from knowsite.publish.theme import ASSETS
from knowsite.regexes import regex

FOLDER = f"{ASSETS}/frames/"
_ROOT = "KSROOT"  # as templates/look/write-frame.js expects it
_PARTS = regex(
    r"(?P<head>.*?)</head>\s*+(?P<body><body[^<>]*+>)(?P<before>.*?)"
    r"(?P<article><article.*</article>)(?P<after>.*)</body>",
    re.S,
)
_STYLES = regex(rf'<link rel="stylesheet" href="{_ROOT}/([^"]++)">')
_SCRIPT = regex(r"<script>.*?</script>", re.S)
_FOR_SECTIONS_ONLY = regex(r'<(?:meta name="generator"|link rel="alternate )[^>]*+>')


class SharedFrame(NamedTuple):
    html: str  # what is left in each page
    files: dict[str, str]  # by their paths on the site


def share(html: str, root: str, item: str, links: Iterable[tuple[str, str]]) -> SharedFrame:
    """`html` is a frame whose addresses start with `root`, and `item` one line of its contents.

    `links` are the URL and the escaped title of each section that is offered without scripts.
    """
    parts = _PARTS.match(html.replace(f'"{root.rstrip("/")}', f'"{_ROOT}'))
    assert parts
    head = parts["head"]
    styles = "".join(f'@import "../../../{path}";\n' for path in _STYLES.findall(head))
    before = "".join(_SCRIPT.findall(head)) + parts["before"]
    frame = {"before": before, "after": parts["after"], "item": item}
    script = f"{_writer()}\nwriteFrame({json.dumps(frame)});\n"
    # Named by content, so that a tab left open never mixes two builds.
    sheet, code = (FOLDER + short_hash(text) for text in (styles, script))
    for shared in (_STYLES, _SCRIPT, _FOR_SECTIONS_ONLY):
        head = shared.sub("", head)
    plain = "".join(f'<a href="{root}{url}">{title}</a>' for url, title in links)
    page = (
        f'{head}<link rel="stylesheet" href="{root}{sheet}.css"></head>{parts["body"]}'
        f'<script src="{root}{code}.js"></script><noscript><nav>{plain}</nav></noscript>'
        f"{parts['article']}<script>endFrame()</script></body></html>"
    )
    page = page.replace("\n", "").replace(f"{_ROOT}/", root)
    return SharedFrame(page, {f"{sheet}.css": styles, f"{code}.js": script})


@cache
def _writer() -> str:
    return (TEMPLATES / "look" / "write-frame.js").read_text("utf-8")
