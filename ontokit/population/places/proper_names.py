"""The names of places and of people in a run of capitalised words, out of any context."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from ontokit.population.english.thesaurus import thesaurus
from ontokit.population.places import words
from ontokit.population.places.gazetteer import gazetteer
from ontokit.population.places.names import Form, Level, key

# What a noun beside a name says that it is.
KINDS = (
    dict.fromkeys(words.DIVISIONS, Level.COUNTY)
    | dict.fromkeys(words.PROVINCES, Level.REGION)
    | dict.fromkeys(words.SETTLEMENTS, Level.TOWN)
)

_NOT_NAMES = words.NOT_TOWNS | words.TITLES | words.GRAMMAR
_OF_A_PLACE = words.FACILITIES | words.TERRITORY | words.PARTS | words.TITLES | {"battle", "siege"}
_WELL_KNOWN = 25_000  # the weight of a town of about 300,000 people
_JOINT = re.compile(r"\s(?:and|of)(?:\sthe)?\s|['’]s\s")
_SPACED = re.compile(r"\S+")
_MOST_PIECES = 3  # between joints: "United Kingdom of Great Britain and Northern Ireland"


@dataclass(frozen=True, slots=True)
class Name:
    """The name of a place, at an offset in a run."""

    start: int
    end: int
    text: str  # as the gazetteer has it: "Helmand" for "Helmand Province"
    kind: Level | None = None
    modifier: bool = False  # It starts a longer name, as in "Kabul University".


@lru_cache(1 << 14)
def read_run(run: str) -> tuple[tuple[Name, ...], tuple[str, ...]]:
    """The places that a run names, and the surnames in it."""
    if run.isalpha():  # Most runs are one word.
        return ((Name(0, len(run), run),) if _form(run) is not None else ()), ()
    edges = [0, *(edge for joint in _JOINT.finditer(run) for edge in joint.span()), len(run)]
    starts, ends = edges[::2], edges[1::2]
    names, surnames, at = [], [], 0
    while at < len(starts):
        for last in reversed(range(at, min(at + _MOST_PIECES, len(starts)))):
            if name := _name(run, starts[at], ends[last], alone=last == at):
                break
        if not name:
            surnames += _surname(run[starts[at] : ends[at]].split())
        elif not at or _leaves_a_place(run[: starts[at]].lower().split()):
            names.append(name)
        at = last + 1
    return tuple(names), tuple(surnames)


def is_ordinary(name: str) -> bool:
    """Whether it is made of common words, as "Reading" and "High Point" are."""
    listed, own = _ordinary(), name.lower().split()
    if len(own) > 1 and own[-1] in KINDS:
        return False  # "Lake County" can be nothing but a place.
    return all(word in listed or word.removesuffix("s") in listed for word in own)


@cache
def _ordinary() -> frozenset[str]:
    return words.GRAMMAR.union(thesaurus().words)


@lru_cache(1 << 14)
def _form(name: str) -> Form | None:
    """The first of the ways in which places have this name, if any has."""
    forms = [form for _, form in gazetteer().named(name)]
    if not forms or (name.lower() in _NOT_NAMES and Form.POSTAL not in forms):
        return None
    return min(forms)


def _stands_alone(name: str) -> bool:
    """Whether it is still a place without its first word: "North China", but not "North Island"."""
    known = gazetteer()
    return not is_ordinary(name) or any(
        form <= Form.MAIN and known.weights[row] > _WELL_KNOWN for row, form in known.named(name)
    )


def _name(run: str, start: int, end: int, alone: bool) -> Name | None:
    """The place that the words name, with or without those that only say which part or kind.

    If they are `alone`, with no joint among them, a place's name may also just begin them.
    """
    spans = [match.span() for match in _SPACED.finditer(run, start, end)]
    lower = [run[slice(*span)].lower().rstrip(".") for span in spans]
    is_whole = True
    while len(spans) > 1 and lower[0] in words.GRAMMAR:  # It may open a sentence.
        spans, lower = spans[1:], lower[1:]
    if lower[:2] == ["city", "of"]:  # Only some of a name's cities are also listed in that way.
        return None
    while spans:
        text = run[spans[0][0] : end]
        if _form(text) is not None and (is_whole or _stands_alone(text)):
            return Name(spans[0][0], end, text)
        if name := _qualified(run, spans, lower):
            return name
        if lower[0] not in words.PARTS:
            break
        if alone and (name := _modifier(run, spans, lower)):  # "South Korean Navy"
            return name
        spans, lower, is_whole = spans[1:], lower[1:], False
    return _modifier(run, spans, lower) if alone else None


def _qualified(run: str, spans: list[tuple[int, int]], lower: list[str]) -> Name | None:
    """As "Helmand Province", where the gazetteer may only have "Helmand"."""
    if len(spans) > 1 and lower[-1] in KINDS:
        start = spans[0][0]
        if _form(text := run[start : spans[-2][1]]) is not None:
            return Name(start, spans[-1][1], text, KINDS[lower[-1]])
    return None


def _modifier(run: str, spans: list[tuple[int, int]], lower: list[str]) -> Name | None:
    """The first words of "Kabul University", "Ohio Gov. Strickland" or "U.S. Army"."""
    for count in reversed(range(1, min(len(spans), 4))):
        start, end = spans[0][0], spans[count - 1][1]
        if (form := _form(text := run[start:end])) is not None and (
            lower[count] in words.TITLES
            or lower[count] in words.FACILITIES
            or (lower[-1] in words.FACILITIES and is_ordinary(lower[count]))
            or (form == Form.USUAL and not key(text).islower())  # an abbreviation
            or form == Form.ADJECTIVE
        ):
            return Name(start, end, text, modifier=True)
    return None


def _leaves_a_place(before: list[str]) -> bool:
    """Mexico is a place after "Peru and", "Residents of" or "Port of", but not after "Gulf of"."""
    *_, noun, joint = (word for word in ["", "", *before] if word != "the")
    return joint != "of" or noun in _OF_A_PLACE or (noun.endswith("s") and noun != "straits")


def _surname(name: list[str]) -> list[str]:
    """The last word of "Mr Houston" or "Whitney Houston", but not of "Air France"."""
    if len(name) < 2 or name[-2][-1].isdigit():
        return []
    before = name[-2].lower().rstrip(".")
    is_personal = before in words.TITLES or len(before) == 1 or not is_ordinary(before)
    return name[-1:] if is_personal else []
