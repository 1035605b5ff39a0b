"""Finds runs of capitalised words, and the names of places in them, out of any context."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from ontokit.population.new_types.thesaurus import thesaurus
from ontokit.population.places import words
from ontokit.population.places.gazetteer import gazetteer
from ontokit.population.places.names import Form, Level, key, own_names

_TOWNS, _AREAS = frozenset({Level.TOWN}), frozenset({Level.REGION, Level.COUNTY})
# The levels that a noun such as "province" allows.
LEVELS = dict.fromkeys(words.SETTLEMENTS, _TOWNS) | dict.fromkeys(words.DIVISIONS, _AREAS)

_JOINT = re.compile(r"\s(?:and|of)(?:\sthe)?\s")
_SPACED = re.compile(r"\S+")
_LONGEST_NAME = 3  # in joints, as in "United Kingdom of Great Britain and Northern Ireland"


@dataclass(frozen=True, slots=True)
class Name:
    """The name of a place, at an offset in a run."""

    start: int
    end: int
    text: str  # as the gazetteer has it: "Helmand" for "Helmand Province"
    levels: frozenset[Level] | None = None
    modifier: bool = False  # It starts a longer name, as in "Kabul University".


@cache
def runs() -> re.Pattern[str]:
    """Capitalised words in a row, with the small words that names have between them."""
    listed = (name for names, *_ in own_names().values() for name in names if name.endswith("."))
    titles = (each.title() for each in words.TITLES if len(each) <= 4)
    short = "|".join(sorted({*(re.escape(name[:-1]) for name in listed), *titles}))
    capital = "[A-ZÀ-ÖØ-ÞĀ-ɏḀ-ỿ]"
    word = (
        rf"(?:(?:{short}|St|Ste|Mt|Ft)\.|(?:[A-Z]\.){{1,4}}(?:[A-Z]\b)?|(?:[ae][dlnrstz]-|d['’])?"
        rf"{capital}[\w\u0300-\u036f]*+(?:['’‘ʻ](?![sS]\b)\w+|['’]s(?= (?:Bay|Town))"
        rf"|(?:-[a-z]{{1,4}}){{0,2}}-{capital}\w*){{0,5}})"
    )
    small = "(?:of the|of|and the|and|upon|de la|de|del|d[aiou]s?|la|[ae][lsz]|am) "
    grammar = "|".join(sorted(f"{each.title()}|{each.upper()}" for each in words.GRAMMAR))
    space = r"(?:[ \xa0]|(?<=[a-z])\r?\n(?=\w+[ ,.][ a-z]))"  # or a line wrapped in mid-sentence
    return re.compile(
        rf"(?=[A-ZÀ-ỿ]|[ade].[-A-Z])(?<![\w@#/]){word}"
        rf"(?:{space}(?:{small})?(?!(?:{grammar}) ){word}){{0,9}}"
    )


@lru_cache(1 << 15)
def read_run(run: str) -> tuple[tuple[Name, ...], tuple[str, ...]]:
    """The places that a run names, and the surnames in it."""
    edges = [0, *(edge for joint in _JOINT.finditer(run) for edge in joint.span()), len(run)]
    starts, ends = edges[::2], edges[1::2]
    names, surnames, at = [], [], 0
    while at < len(starts):
        for last in reversed(range(at, min(at + _LONGEST_NAME, len(starts)))):
            if name := _name(run, starts[at], ends[last], alone=last == at):
                break
        if not name:
            surnames += _surname(run[starts[at] : ends[at]].split())
        elif not at or _leaves_a_place(run[: starts[at]].lower().split()):
            names.append(name)
        at = last + 1
    return tuple(names), tuple(surnames)


def is_ordinary(word: str) -> bool:
    """Whether it is also a common word, as "Reading" and "Police" are."""
    word, listed = word.lower(), _ordinary()
    return word in listed or word.removesuffix("s") in listed or word in words.GRAMMAR


@cache
def _ordinary() -> frozenset[str]:
    return frozenset(thesaurus().words)


def _is_listed(name: str) -> bool:
    own = key(name)
    if own in words.NOT_TOWNS or own.lower() in words.TITLES:
        return False
    if found := gazetteer().named(name):
        return own.lower() not in words.GRAMMAR or any(form == Form.POSTAL for _, form in found)
    return False


def _name(run: str, start: int, end: int, alone: bool) -> Name | None:
    """The place that the words name: all of them, or all but those that say what kind it is."""
    spans = [match.span() for match in _SPACED.finditer(run, start, end)]
    lower = [run[slice(*span)].lower().rstrip(".") for span in spans]
    while True:
        start = spans[0][0]
        if _is_listed(run[start:end]):
            return Name(start, end, run[start:end])
        if len(spans) == 1 or not (lower[0] in words.GRAMMAR or lower[0] in words.PARTS):
            break
        if name := _qualified(run, spans, lower):  # "South Darfur State" is not just in Darfur.
            return name
        spans, lower = spans[1:], lower[1:]
    return _qualified(run, spans, lower) or (
        next(_modifiers(run, spans, lower), None) if alone else None
    )


def _qualified(run: str, spans: list[tuple[int, int]], lower: list[str]) -> Name | None:
    if len(spans) > 1 and lower[-1] in LEVELS:
        start = spans[0][0]
        if _is_listed(text := run[start : spans[-2][1]]):
            return Name(start, spans[-1][1], text, LEVELS[lower[-1]])
    return None


def _modifiers(run: str, spans: list[tuple[int, int]], lower: list[str]) -> Iterator[Name]:
    """The first words of "Kabul University", "Ohio Gov. Strickland" or "U.S. Army"."""
    for count in reversed(range(1, len(spans))):
        start, end = spans[0][0], spans[count - 1][1]
        if _is_listed(text := run[start:end]) and (
            lower[count] in words.TITLES
            or lower[count] in words.FACILITIES
            or (lower[-1] in words.FACILITIES and is_ordinary(lower[count]))
            or key(text) != key(text).lower()  # an abbreviation
            or gazetteer().named(text)[0][1] == Form.ADJECTIVE
        ):
            yield Name(start, end, text, modifier=True)


def _leaves_a_place(before: list[str]) -> bool:
    """Mexico is a place after "Peru and" or "University of", but not after "Gulf of"."""
    *_, noun, joint = (word for word in ["", *before] if word != "the")
    kinds = (words.FACILITIES, words.TERRITORY, words.PARTS, words.TITLES, words.GRAMMAR)
    return joint == "and" or any(noun in kind for kind in kinds)


def _surname(name: list[str]) -> list[str]:
    """The last word of "Mr Houston" or "Whitney Houston", but not of "Air France"."""
    if len(name) < 2:
        return []
    before = name[-2].lower().rstrip(".")
    is_personal = before in words.TITLES or len(before) == 1 or not is_ordinary(before)
    return name[-1:] if is_personal else []
