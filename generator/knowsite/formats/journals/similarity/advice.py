"""What a text advises for and against, read from its commands and from what it blames."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from knowsite.formats.journals.similarity import advice_words as words
from knowsite.formats.journals.similarity.measure import Lesson
from knowsite.formats.journals.similarity.terms import STOP_WORDS, stem, terms_of

IN_TITLE = 2  # the weight of a claim there; one in the body has 1
_MOST_CHARACTERS = 3000
_PHRASE = re.compile(rf"\b(?:{'|'.join(words.PHRASES)})\b")
_CONTRACTION = re.compile(r"n['’]t\b")
_CLAUSE_END = re.compile(r"[.!?:;,](?!\w)|\n\n|[。，、；—]| \(| - | (?=but |so )")
_TOKEN = re.compile(r"[^\W_]++")
_TURNS = words.NEGATIONS | {"insteadof", "without"}
_NO_COMMAND = words.SUBJECTS | words.PREPOSITIONS | words.TOPICS | _TURNS
_ORDER = {"before": ("sooner", "later"), "after": ("later", "sooner")}  # for each side of it
_ENDS_A_SUBJECT = words.AUXILIARIES | {"makes"}
_Course = tuple[bool, list[str]]  # whether a clause is for it, and its words
_MEANINGLESS = STOP_WORDS - {"more"} | _TURNS


class Claim(NamedTuple):
    """One course of action, or one statement."""

    is_for: bool
    head: frozenset[str]  # its first terms: the verb and its object
    terms: frozenset[str]
    phrases: dict[str, frozenset[str]]  # the terms after each preposition
    weight: int
    # "Object allocation in loops" looks like a command, until the other text has "Avoid object …".
    guessed_verb: str = ""
    noun: str = ""


class Advice(NamedTuple):
    """What one text advises and states."""

    claims: Sequence[Claim]
    statements: Sequence[Claim]  # the clauses that command nothing, each as a whole
    terms: frozenset[str]  # of the whole text
    favoured: frozenset[str]  # of the claims that are for something


def advice_of(text: Lesson) -> Advice:
    claims, statements, terms = list[Claim](), [], set[str]()
    for part, weight in ((text.title, IN_TITLE), (text.advice[:_MOST_CHARACTERS], 1)):
        for clause in _clauses(part):
            terms |= _terms(clause)
            courses = list(_commands(clause, may_guess=weight == IN_TITLE))
            if not courses or clause[0] == "not":  # in another language, no command is known
                courses = courses or list(_blamed(clause))
                is_affirmed = sum(token in _TURNS for token in clause) % 2 == 0
                statements.append(_claim(is_affirmed, clause, weight))
            claims += _claims(courses, clause, weight)
    favoured = frozenset[str]().union(*(claim.terms for claim in claims if claim.is_for))
    return Advice(claims, list(filter(None, statements)), frozenset(terms), favoured)


def _clauses(text: str) -> list[list[str]]:
    text = _PHRASE.sub(lambda found: _read_as(found[0]), _CONTRACTION.sub(" not", text.lower()))
    clauses = _CLAUSE_END.split(text)
    if words.OTHER_NEGATIONS.search(text):
        clauses = [_negation_first(clause) for clause in clauses]
    return [tokens for clause in clauses if (tokens := _TOKEN.findall(clause))]


def _read_as(phrase: str) -> str:
    return next(word for form, word in words.PHRASES.items() if re.fullmatch(form, phrase))


def _negation_first(clause: str) -> str:
    rest, count = words.OTHER_NEGATIONS.subn("", clause)
    return f"not {rest}" if count % 2 else rest


def _claims(courses: Sequence[_Course], clause: list[str], weight: int) -> Iterator[Claim]:
    for is_for, course in courses:
        if "outside" in course:  # "keep it out of the loop" is against having it in the loop
            is_for, course = not is_for, ["in" if t == "outside" else t for t in course]
        for tokens in _conjuncts(course, is_for):
            if claim := _claim(is_for, tokens[tokens[0] in words.FOR :], weight):
                first, at = stem(tokens[0]), clause.index(tokens[0]) if tokens[0] in clause else 1
                is_verb = tokens[0] in words.FOR or tokens[0].endswith(("ing", "ed"))
                if is_verb or (at and clause[at - 1] in words.FILLERS):
                    yield claim
                elif is_for:
                    yield claim._replace(guessed_verb="" if at else first)
                else:
                    yield claim._replace(noun=first)


def _conjuncts(tokens: list[str], is_for: bool) -> Iterator[list[str]]:
    """Splits a course at "and", "before" or "after" into the courses that it joins."""
    start = 0
    for at, token in enumerate(tokens):
        if token == "and" and is_for and at - start > 1 and len(tokens) - at > 2:
            yield tokens[start:at]
            start = at + 1
        elif token in _ORDER and start < at < len(tokens) - 1:
            yield [*tokens[start:at], _ORDER[token][0]]
            yield [*tokens[at + 1 :], _ORDER[token][1]]
            return
    if tokens:
        yield tokens[start:]


def _commands(tokens: list[str], *, may_guess: bool) -> Iterator[_Course]:
    """Yields the courses that a clause commands or forbids."""
    start = next((at for at, token in enumerate(tokens) if token not in words.FILLERS), len(tokens))
    end = next((at for at in range(start, len(tokens)) if tokens[at] in words.CONDITIONS), None)
    opening, clause = tokens[:start], tokens[start:end]
    if not clause:
        return
    is_for = words.NEGATIONS.isdisjoint(opening)
    if modal := next((at for at, token in enumerate(clause) if token in words.MODALS), 0):
        verb = modal + 1 + (clause[modal + 1 : modal + 2] in (["not"], ["never"]))
        subject = [token for token in clause[:modal] if token not in words.SUBJECTS]
        rest = [token for token in clause[verb:] if token not in ("be", "always")]
        yield from _commanded(is_for and verb == modal + 1, rest + subject)
    elif not is_for and end and "not" in tokens[end:]:
        return  # "never trust a backup that was not tested" is not against backups
    elif not is_for or "always" in opening or _is_a_command(clause, may_guess):
        yield from _commanded(is_for, clause)


def _blamed(tokens: list[str]) -> Iterator[_Course]:
    """Yields the subject that a clause blames for a harm, as a course to avoid."""
    blame = next((at for at, token in enumerate(tokens) if token in words.HARMS), 0)
    subject = list(takewhile(lambda token: token not in _ENDS_A_SUBJECT, tokens[:blame]))
    if subject and _TURNS.isdisjoint(tokens[:blame]):
        yield False, subject


def _is_a_command(clause: list[str], may_guess: bool) -> bool:
    verb = clause[0]
    if verb in words.FOR or verb in words.AGAINST or verb in words.SWAPS:
        return words.AUXILIARIES.isdisjoint(clause[1:3])
    if verb in _NO_COMMAND:
        return False
    is_told = not words.AUXILIARIES.isdisjoint(clause) or not words.HARMS.isdisjoint(clause[2:4])
    return not is_told and (
        verb in words.VERBS or (may_guess and not words.NOT_A_VERB.search(verb))
    )


def _commanded(is_for: bool, tokens: list[str]) -> Iterator[_Course]:
    if not tokens:
        return
    verb, turns = tokens[0], _TURNS
    if verb in words.SWAPS and "with" in tokens:
        is_for, tokens, turns = not is_for, tokens[1:], frozenset({"with"})
    elif verb in words.AGAINST:
        is_for, tokens = not is_for, tokens[1:]
    elif verb in words.PREFERENCES:
        turns = turns | {"over" if "over" in tokens else "to"}
    turn = next((at for at, token in enumerate(tokens) if token in turns), len(tokens))
    # "Never X without Y" is for Y, and not against X.
    if is_for or tokens[turn : turn + 1] != ["without"]:
        yield is_for, tokens[:turn]
    yield not is_for, tokens[turn + 1 :]


def _claim(is_for: bool, tokens: list[str], weight: int) -> Claim | None:
    parts: list[tuple[str, list[str]]] = [("", [])]
    for token in tokens:
        if token in words.PREPOSITIONS or token in ("and", "or"):
            parts.append((token, []))
        else:
            parts[-1][1].append(token)
    phrases = [(word, terms) for word, part in parts if (terms := _terms(part))]
    if not phrases:
        return None
    head = phrases[0][1]
    if len(head) == 1 and len(phrases) > 1 and phrases[1][0] != "for":
        head |= phrases[1][1]
    terms = head.union(*(terms for _, terms in phrases)) if phrases[1:] else head
    placed = {word: terms for word, terms in phrases if word in words.PREPOSITIONS}
    return Claim(is_for, head, terms, placed, weight)


def _terms(tokens: list[str]) -> frozenset[str]:
    return frozenset(chain.from_iterable(map(_terms_of_word, tokens)))


@lru_cache(maxsize=50_000)
def _terms_of_word(token: str) -> tuple[str, ...]:
    return tuple(terms_of(token, _MEANINGLESS))
