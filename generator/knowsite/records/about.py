"""Reads what a project is called and what it is, from its README or its manifest."""

import json
import tomllib

from knowsite.document import Line, Text
from knowsite.document.lead import COLONS, is_prose
from knowsite.gate.public import PublicFile
from knowsite.model.overview import About
from knowsite.model.words import clip, first_sentence
from knowsite.records.summary.asides import a_preamble, a_question
from knowsite.records.team_index import Locate, is_showable
from knowsite.syntax.lines import paragraphs
from knowsite.vocabulary import UNSPACED, folded, key_of, pattern_of, phrases, section_of

READMES = ("README.md", "readme.md", "Readme.md", "README.rst")
MANIFESTS = ("pyproject.toml", "package.json", "Cargo.toml")

_LONGEST_NAME, _LONGEST_SENTENCE = 48, 240
_FEWEST_WORDS = 4
_BEFORE_A_TAGLINE = (": ", " — ", " – ", " - ", " | ", "：")


def about_in_readme(file: PublicFile, locate: Locate) -> About:
    """Takes the name from the title, and the sentence from the first prose below it."""
    body = list(paragraphs(file.document.lines))
    headings = [(at, line, text) for at, (line, text) in enumerate(body) if line.level]
    titles = [text for _, line, text in headings[:1] if line.level == 1]
    name = next((_name_in(text) for text in titles if is_showable(text, locate)), "")
    # The first section is still about the project where it is "About" or "What is NAME?".
    later = (at for at, _, text in headings[len(titles) :] if not _introduces(text))
    top = body[: next(later, len(body))]
    sentences = (text for line, text in top if _describes(line, text) and is_showable(text, locate))
    return About(name, _first_sentence(next(sentences, Text()).plain))


def about_in_manifest(file: PublicFile) -> About:
    """Takes `name` and `description`. A manifest that cannot be parsed says nothing."""
    try:
        data = (json.loads if file.path.endswith(".json") else tomllib.loads)(file.text)
        package = data.get("project") or data.get("package") or data
        name, sentence = package.get("name", ""), package.get("description", "")
    except (ValueError, AttributeError, RecursionError):
        return About()
    return About(
        _name_in(Text(name.rpartition("/")[2])) if isinstance(name, str) else "",
        _first_sentence(Text(sentence).plain) if isinstance(sentence, str) else "",
    )


def _name_in(title: Text) -> str:
    """Returns a title without its tagline. Empty where it is a sentence, or fits any project."""
    name = title.plain
    for separator in _BEFORE_A_TAGLINE:
        name = name.partition(separator)[0]
    name = " ".join(word for word in name.split() if word == "&" or any(map(str.isalnum, word)))
    is_common = section_of(name) or set(key_of(name).split()) <= set(phrases("index", "listing"))
    return "" if is_common or _introduces(Text(name)) or len(name) > _LONGEST_NAME else name


def _introduces(heading: Text) -> bool:
    words = key_of(heading) + " "
    is_about = any(words.startswith(f"{each} ") for each in phrases("index", "about"))
    return is_about and " not " not in words  # "What's not in this repository"


def _describes(line: Line, text: Text) -> bool:
    """Whether a paragraph is a statement, and no row of links, notice, pointer or lead-in."""
    own = text.without("link")
    words = sum(map(bool, map(key_of, own.split()))) + len(UNSPACED.findall(own)) // 2
    is_aside = line.is_boxed or line.depth or a_preamble(line, text) or a_question(line, text)
    first = folded(_first_sentence(text.plain))
    is_whole = not (first.endswith(COLONS) or pattern_of("index", "pointer").search(first))
    return is_prose(line, text) and words >= _FEWEST_WORDS and is_whole and not is_aside


def _first_sentence(text: str) -> str:
    """Returns the first sentence, with the next where the first is only a few words."""
    return clip(first_sentence(" ".join(text.split()), _FEWEST_WORDS + 1), _LONGEST_SENTENCE)
