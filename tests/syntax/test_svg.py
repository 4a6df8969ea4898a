from xml.etree import ElementTree

import pytest

from gate_support import everything
from knowsite.syntax.svg import BadSvg, sanitise_svg

OPEN = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">'
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'


@pytest.mark.parametrize(
    "inside",
    [
        "<script>track()</script>",
        '<h:script xmlns:h="http://www.w3.org/1999/xhtml">track()</h:script>',
        '<rect onclick="track()" ONLOAD="track()"/>',
        '<a href=" java&#10;script:track()"><text>x</text></a>',
        '<a xlink:href="javascript:track()"/>',
        '<a><set attributeName="xlink:href" to="javascript:track()"/></a>',
        '<image href="https://example.org/track.png"/><use href="track.svg#a"/>',
        '<use href="data:image/svg+xml,track"/>',
        '<style>@import "track.css"; a { fill: URL( //example.org/track ) }</style>',
        "<style>a { fill: u\\72l(track) }</style>",
        "<style>a { fill: ur<!-- -->l(track) }</style>",
        '<rect style="fill: url(https://example.org/track)"/>',
        f'<foreignObject><iframe {HTML} src="track"/></foreignObject>',
        f'<foreignObject><p {HTML} background="track"/></foreignObject>',
        "<!-- track --><?xml-stylesheet href='track'?><metadata>track</metadata>",
        '<g content="track"/>',
    ],
)
def test_what_runs_loads_or_hides_is_removed(inside):
    clean = sanitise_svg(f'{OPEN}{inside}<circle r="1"/></svg>'.encode())
    assert b"track" not in clean.replace(b"u72l(track)", b"") and b"\\" not in clean
    assert ElementTree.fromstring(clean)[-1].get("r") == "1"


def test_a_drawing_keeps_its_looks():
    drawing = (
        f'{OPEN}<style>a &gt; b {{ fill: url(#g) }}</style><use xlink:href="#a"></use>'
        '<image href="data:image/png;base64,AA=="></image><feBlend mode="x"></feBlend>'
        f'<a href="https://example.org/"><text xml:space="preserve">é &lt;</text></a>'
        f"<foreignObject><div {HTML}><b>Label</b></div></foreignObject></svg>"
    )
    assert sanitise_svg(drawing.encode("utf-16")) == drawing.encode()


@pytest.mark.parametrize(
    "text",
    [
        "<svg><g></svg>",
        "<html/>",
        '<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]><svg>&a;</svg>',
        '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg>&b;</svg>',
    ],
)
def test_what_is_no_plain_svg_is_rejected(text):
    with pytest.raises(BadSvg):
        sanitise_svg(text.encode())


def test_the_site_holds_only_the_clean_drawing(workspace):
    files = {
        ".ai/learnings/a.md": "# A\n\n![x](a.SVG) [y](b.svg)\n",
        ".ai/learnings/a.SVG": '<svg onload="CANARY()"><text>Kept label</text></svg>',
        ".ai/learnings/b.svg": "<svg>\n<script>CANARY()",
    }
    assert "b.svg:2: warning[broken-image]" in workspace.write(files).build().said
    assert b"Kept label" in everything(workspace) and b"CANARY" not in everything(workspace)
