"""The names in a text that are used for places, with what the words around them say."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import IntEnum

from ontokit.corpus import Span
from ontokit.population.places import words
from ontokit.population.places.names import Level
from ontokit.population.places.proper_names import KINDS, Name, read_run
from ontokit.population.places.runs import runs
from ontokit.population.places.senses import senses

_NEXT_WORD = re.compile(r"[ \xa0-]([a-z]+)")
_ARTICLE = re.compile(r"(?:(?:an?|the|his|her|its|their) )?", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’] ")
_DATELINE = re.compile(r"(, [\w. ]{2,30})? ?(\([\w .]{2,30}\))? ?([—–]|--?\s|:\s)")
_DATELINE_WITHIN = 300  # characters: a headline and a byline may come first
_LOOK_BACK = 40


class Cue(IntEnum):
    """How clearly the words around a name show that it is a place."""

    NONE = 0
    MODIFIER = 1  # "at a Manila warehouse", but also "at a Ford plant"
    LOCATIVE = 2
    DATELINE = 3


@dataclass(slots=True)
class Toponym:
    start: int
    end: int
    name: str
    cue: Cue
    kind: Level | None = None  # what the text calls it, as in "Kano state"


def find_toponyms(
    text: str, places: Sequence[Span] = (), others: Set[str] = frozenset()
) -> list[Toponym]:
    """In text order. `places` are spans that say where something is.

    `others` are the names of people and organisations, and count only after "in" or the like.
    """
    found: list[Toponym] = []
    surnames: set[str] = set()
    for run in runs().finditer(text):
        names, own = read_run(run[0])
        surnames.update(own)
        if names:
            found += [_in_context(text, run.start(), name) for name in names]
    ends = {end for _, end in places}
    heads = {match.end() for start, end in places if (match := _ARTICLE.match(text, start, end))}
    for each in found:
        if each.name in others:
            continue
        if each.end in ends:
            each.cue = max(each.cue, Cue.LOCATIVE)
        elif each.start in heads and _next_word(text, each.end):
            each.cue = max(each.cue, Cue.MODIFIER)
    surnames |= others
    return [
        each
        for each in found
        if each.cue >= Cue.LOCATIVE
        or not (each.name in surnames or _next_word(text, each.end) in words.SPEECH)
    ]


def given_toponym(text: str, start: int, end: int) -> Toponym:
    """A span that is known to name a place."""
    whole = Name(0, end - start, text[start:end])
    if not senses(whole.text):
        whole = next(iter(read_run(whole.text)[0]), whole)
    toponym = _in_context(text, start, whole)
    toponym.cue = max(toponym.cue, Cue.LOCATIVE)
    return toponym


def words_before(text: str, at: int, first: int = 0) -> list[str]:
    """The last few words before an offset, nearest first, in lower case and without "the"."""
    before = text[max(first, at - _LOOK_BACK) : at].lower().split()
    return [*(word for word in reversed(before) if word != "the"), "", ""]


def _next_word(text: str, at: int) -> str:
    """The word in lower case that directly follows an offset, or nothing."""
    match = _NEXT_WORD.match(text, at)
    return match[1] if match else ""


def _in_context(text: str, offset: int, name: Name) -> Toponym:
    start, end = offset + name.start, offset + name.end
    last, second, *_ = words_before(text, start)
    kind = name.kind or (KINDS.get(second) if last == "of" else None)
    if last in words.OF_A_STATE and not kind:
        kind = Level.REGION
    if (following := _next_word(text, end)) in KINDS and not kind and not name.modifier:
        kind = KINDS[following]
    if start < _DATELINE_WITHIN and _is_dateline(text, start, end):
        cue = Cue.DATELINE
    elif name.modifier or _POSSESSIVE.match(text, end):
        cue = Cue.NONE
    elif kind or last in words.LOCATIVE or (last == "of" and second in words.COMPASS):
        cue = Cue.LOCATIVE
    else:
        cue = Cue.NONE
    return Toponym(start, end, name.text, cue, kind)


def _is_dateline(text: str, start: int, end: int) -> bool:
    """As in "PARIS, Texas (AP) — "."""
    opens = text[start:end].isupper() or start == 0 or text[start - 1] == "\n"
    return opens and bool(_DATELINE.match(text, end))
