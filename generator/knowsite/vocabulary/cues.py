"""Words that say how a sentence means what it names."""

import re
from functools import cache

from knowsite.vocabulary import LANGUAGES, written


@cache
def cue(meaning: str) -> re.Pattern[str]:
    """Returns a pattern that finds any language's phrases for a meaning.

    A phrase that ends in `*` is the start of a word.
    """
    spaced, unspaced = [], []
    for phrase in (each for code in LANGUAGES for each in written(code, "cues", meaning)):
        words = r"\s+".join(map(re.escape, phrase.removesuffix("*").split()))
        if phrase[0].isalpha() and phrase[0] < "\u3000":
            spaced.append(words + (r"\w*+" if phrase.endswith("*") else r"\b"))
        else:
            unspaced.append(words)
    return re.compile("|".join([rf"\b(?=\w)(?:{'|'.join(spaced)})", *unspaced]), re.I)
