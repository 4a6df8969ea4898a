"""A neighbourhood as a small graph, and as a list.

Nearly every entry has both, and through Jinja they cost as much as the rest of its page.
"""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from knowsite.model.words import clip
from knowsite.pages import wording
from knowsite.pages.neighbours import Neighbour, Neighbourhood
from knowsite.pages.page import href
from knowsite.pages.words import Words

MOST_DRAWN = 5  # on each side


def draw_graph(near: Neighbourhood, kind: str, root: str, words: Words) -> Markup:
    """Draws the nearest neighbours. The keyboard skips them, since a list has the same links."""
    centre = f'<div class="ks-graph__self">{escape(wording.this_kind(kind, words))}</div>'
    return Markup(
        _side(near.before, "in", root, words) + centre + _side(near.after, "out", root, words)
    )


def list_items(side: Sequence[Neighbour], root: str, words: Words) -> Markup:
    items = []
    for entry, relation, _, note, repository in side:
        after = f" <small>{escape(clip(note, 140))}</small>" if note else ""
        if repository:
            after = f' <small class="ks-whose">{escape(clip(repository, 60))}</small>{after}'
        if not entry.applies:
            name, standing = escape(wording.status_name(entry, words)), wording.standing(entry)
            after = f' <span class="ks-badge ks-badge--{standing}">{name}</span>{after}'
        address, title = _link_parts(entry.url, entry.title)
        link = f'<a class="ks-ref" href="{root}{address}">{title}</a>'
        items.append(f"<li><span>{escape(relation)}</span> <div>{link}{after}</div></li>")
    return Markup("\n".join(items))


def _side(side: Sequence[Neighbour], way: str, root: str, words: Words) -> str:
    if not side:
        return ""
    nodes, strengths = [], []
    for entry, relation, strength, _, repository in side[:MOST_DRAWN]:
        # "Superseded by this" needs no "(superseded)".
        said = entry.applies or (strength, way) == ("chain", "in")
        caption = escape(relation)
        if not said:
            caption += f" <i>({escape(wording.status_word(wording.standing(entry), words))})</i>"
        caption += f" · {escape(clip(repository, 30))}" if repository else ""
        classes = (
            f"ks-ref ks-node ks-node--{strength}{'' if entry.applies else ' ks-node--retired'}"
        )
        address, title = _link_parts(entry.url, entry.title)
        nodes.append(
            f'<a class="{classes}" tabindex="-1" href="{root}{address}">'
            f"<small>{caption}</small><span>{title}</span></a>"
        )
        strengths.append(strength)
    return (
        f'<div class="ks-graph__side ks-graph__side--{way}">'
        f'<div class="ks-graph__nodes">{"".join(nodes)}</div>'
        f'<div class="ks-graph__edges">{_curves(tuple(strengths), way)}</div></div>'
    )


@lru_cache(maxsize=4096)
def _link_parts(url: str, title: str) -> tuple[str, str]:
    return escape(href(url)), escape(clip(title, 120))


@lru_cache(maxsize=1024)
def _curves(strengths: tuple[str, ...], way: str) -> str:
    """Draws the curves from a column of equal boxes to the entry. CSS stretches them to fit."""
    curves = []
    for position, strength in enumerate(strengths):
        y = round((position + 0.5) * 100 / len(strengths), 1)
        start, end = (y, 50) if way == "in" else (50, y)
        curve = f"M0 {start:g}C55 {start:g} 45 {end:g} 100 {end:g}"
        curves.append(f'<path class="ks-edge--{strength}" d="{curve}"/>')
    return f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(curves)}</svg>'
