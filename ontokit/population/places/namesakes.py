"""Decides which of the places with one name a document means.

A document keeps returning to the same areas. So each name is taken to be drawn either from the
whole world or from a county, region, country or square of the map that another of its names is in,
and within that by the places' weights. It may also be no listed place at all. The names meet only
in the areas' totals, so the time is linear in their number.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from ontokit.population.places.gazetteer import gazetteer
from ontokit.population.places.names import Form, Level
from ontokit.population.places.proper_names import is_ordinary
from ontokit.population.places.toponyms import Cue, Toponym

# These were set by hand on development data, and the results hardly change if one is doubled.
_BY_FORM = (8.0, 1.0, 1.0, 1.0, 0.3, 0.05, 1.0)
# How strongly a name draws others to its continent, country, region, county and two squares.
_PULL = (0.05, 0.6, 0.3, 0.1, 0.15, 0.15)
_WORLD = 0.5  # The whole world draws this strongly, once for the document and once for each name.
_DATELINE = 3.0  # A dateline counts as this many names.
# By cue: the weight of being no listed place, as a share of the world's. It is multiplied by the
# number of namesakes, since a name that many places have is also that of many unlisted ones.
_UNLISTED = (1e-4, 3e-6, 4e-8, 4e-8)
_EPONYM = 0.02  # A town with this share of its area's weight takes their name for itself.
_NEGLIGIBLE = 0.001
_MOST_SENSES = 40

_ENCLOSED = re.compile(r",?\s|\sin\s(the\s)?")
_LIST_GOES_ON = re.compile(r",? (and|or) [A-Z]")


class Sense(NamedTuple):
    """One place that a name could mean."""

    row: int
    form: Form
    level: int
    weight: float
    areas: tuple[tuple[int, float], ...]  # each with its pull, divided by its total weight


class Reading(NamedTuple):
    sense: Sense
    belief: float


@dataclass(slots=True)
class _Name:
    """The toponyms that have the same senses, and are taken to mean the same."""

    senses: tuple[Sense, ...]
    cue: Cue
    unlisted: float
    beliefs: Sequence[float] = ()


def resolve(text: str, toponyms: Sequence[Toponym]) -> list[Reading | None]:
    """The likeliest place for each toponym, or None if it can be no listed one."""
    options = [senses(each.name, each.levels) for each in toponyms]
    paired = _pair(text, toponyms, options)
    names: dict[object, _Name] = {}
    own = []
    for at, (toponym, some) in enumerate(zip(toponyms, options, strict=True)):
        if at not in paired and some and some[0].form == Form.POSTAL:
            some = ()
        unlisted = 0 if at in paired else _UNLISTED[toponym.cue] * len(some)
        identity = tuple(each.row for each in some[:3]), len(some), at in paired
        name = names.setdefault(identity, _Name(some, toponym.cue, unlisted))
        name.cue, name.unlisted = max(name.cue, toponym.cue), min(name.unlisted, unlisted)
        own.append(identity)
    _agree([name for name in names.values() if name.senses])
    best = {identity: _best(name) for identity, name in names.items()}
    return [best[identity] for identity in own]


@lru_cache(1 << 13)
def senses(name: str, levels: frozenset[Level] | None = None) -> tuple[Sense, ...]:
    """The places with this name, heaviest first, and of those `levels` if there are any."""
    known = gazetteer()
    found = known.named(name)
    if is_ordinary(name):  # Portsmouth was once called Bank.
        found = [(row, form) for row, form in found if form != Form.ALIAS]
    found = [each for each in found if levels and known.levels[each[0]] in levels] or found
    weights = {row: known.weights[row] * _BY_FORM[form] for row, form in found}
    # "Kano" is the town, unless the text says that it is the state.
    towns = [row for row in weights if known.levels[row] == Level.TOWN]
    for town in sorted(towns, key=weights.__getitem__, reverse=True):
        for area in known.areas(town)[Level.REGION : Level.TOWN]:
            if area in weights and known.weights[town] > _EPONYM * known.weights[area]:
                if weights[town] < weights[area] and (area, Form.USUAL) in found:
                    continue
                weights[town] = max(weights[town], weights[area])
                weights[area] *= _EPONYM
    some = []
    for row, form in found:
        pulls = zip(known.areas(row), _PULL, strict=True)
        areas = tuple((area, pull / known.totals[area]) for area, pull in pulls if area >= 0)
        some.append(Sense(row, form, known.levels[row], weights[row], areas))
    return tuple(sorted(some, key=lambda each: -each.weight))


def _best(name: _Name) -> Reading | None:
    """A town and the region around it are no rivals: either is near enough."""
    if not name.senses:
        return None
    pairs = list(zip(name.senses, name.beliefs, strict=True))
    best, belief = max(pairs, key=itemgetter(1))
    if belief < 1 - _NEGLIGIBLE:
        known = gazetteer()
        belief = sum(
            share
            for each, share in pairs
            if share > _NEGLIGIBLE and known.narrower(each.row, best.row) is not None
        )
    return Reading(best, belief)


def _pair(text: str, toponyms: Sequence[Toponym], options: list[tuple[Sense, ...]]) -> set[int]:
    """Narrow the options of both names in each "Paris, Texas", and say which those are."""
    paired = set()
    for at, (first, second) in enumerate(pairwise(toponyms)):
        inner, outer = options[at], options[at + 1]
        if not (inner and outer and _ENCLOSED.fullmatch(text, first.end, second.start)):
            continue
        if outer[0].form == Form.ADJECTIVE:
            continue
        # There is a China in Mexico and an Indiana in Pennsylvania, but lists are commoner.
        if inner[0].level <= outer[0].level < Level.TOWN and (
            outer[0].level <= Level.COUNTRY or _LIST_GOES_ON.match(text, second.end)
        ):
            continue
        rows = {each.row for each in outer}
        links = [(each, area) for each in inner for area, _ in each.areas if area in rows]
        if links := [(each, area) for each, area in links if area != each.row]:
            options[at] = tuple(dict.fromkeys(each for each, _ in links))
            around = {area for _, area in links}
            options[at + 1] = tuple(each for each in outer if each.row in around)
            paired |= {at, at + 1}
    return paired


def _agree(names: Sequence[_Name]) -> None:
    """Start from the weights alone, and then revise each name in the light of all the others."""
    world = gazetteer().world
    masses: defaultdict[int, float] = defaultdict(float)
    total = 0.0
    for name in names:
        name.senses = name.senses[:_MOST_SENSES]
        _believe(name, [each.weight for each in name.senses], name.unlisted * world)
        total += _spread(name, masses, 1)
    for name in names if len(names) > 1 else ():
        total += _spread(name, masses, -1)
        anywhere = _WORLD * (1 + total)
        scores = [
            each.weight * (anywhere / world + sum([masses[area] * by for area, by in each.areas]))
            for each in name.senses
        ]
        _believe(name, scores, name.unlisted * (anywhere + total))
        total += _spread(name, masses, 1)


def _believe(name: _Name, scores: list[float], unlisted: float) -> None:
    whole = sum(scores) + unlisted
    name.beliefs = [score / whole for score in scores]


def _spread(name: _Name, masses: defaultdict[int, float], sign: int) -> float:
    """Add a name's beliefs to the areas that its senses are in, or take them away."""
    strength = sign * (_DATELINE if name.cue == Cue.DATELINE else 1)
    for sense, belief in zip(name.senses, name.beliefs, strict=True):
        if belief > _NEGLIGIBLE:
            for area, _ in sense.areas:
                masses[area] += strength * belief
    return strength * sum(name.beliefs)
