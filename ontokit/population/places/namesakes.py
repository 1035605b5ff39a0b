"""Decides which of the places with one name a document means.

A document keeps returning to the same areas. So each name is taken to be drawn either from the
whole world or from a county, region, country or square of the map that another of its names is in,
and within that by the places' weights. It may also be no listed place at all. The names meet only
in the areas' totals, so the time is linear in their number.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from ontokit.population.places.explained import narrow
from ontokit.population.places.gazetteer import gazetteer, kilometres
from ontokit.population.places.names import Form, Level
from ontokit.population.places.proper_names import is_ordinary
from ontokit.population.places.senses import Sense, senses
from ontokit.population.places.toponyms import Cue, Toponym

# How strongly a name draws others to its continent, country, region, county and two squares.
_PULL = (0.05, 0.6, 0.3, 0.1, 0.15, 0.15)
_WORLD = 0.3  # The whole world draws this strongly, once for the document and once for each name.
_DATELINE = 3.0  # A dateline counts as this many names.
# The weight of being no listed place, as a share of the world's. It is multiplied by the number of
# namesakes, since a name that many places have is also that of many unlisted ones.
_UNLISTED = 4e-8
_BY_CUE = {Cue.NONE: 75, Cue.MODIFIER: 8}  # This multiplies it too.
_ORDINARY_WORD = 20  # So does a name such as Reading.
_FAR_AFIELD = 8  # So does each other name, since a small town far from them all is unlikely.
_CITY = 12_000  # the weight of a town of about 125,000 people
_OUTSHINES = 4  # times the weight of a namesake, and times its belief
_NEGLIGIBLE = 0.001
_MOST_SENSES = 40
_ADJOINING = 10  # km


class Reading(NamedTuple):
    sense: Sense
    belief: float


@dataclass(slots=True, eq=False)
class _Name:
    """The toponyms that have the same senses, and are taken to mean the same."""

    senses: tuple[Sense, ...]
    strength: float = 1
    unlisted: float = 1
    beliefs: Sequence[float] = ()


def resolve(text: str, toponyms: Sequence[Toponym]) -> list[Reading | None]:
    """The likeliest place for each toponym, or None if it can be no listed one."""
    options = [senses(each.name, each.kind) for each in toponyms]
    explained = narrow(text, toponyms, options)
    names: dict[object, _Name] = {}
    own = []
    for at, (toponym, some) in enumerate(zip(toponyms, options, strict=True)):
        if at not in explained and some and some[0].form == Form.POSTAL:
            some = ()
        # "Nigeria", "NIGERIA" and "Nigerian" are one piece of evidence.
        identity = (at in explained, *[each.row for each in some])
        if identity not in names:
            names[identity] = _Name(some[:_MOST_SENSES])
        own.append(name := names[identity])
        name.strength = max(name.strength, _DATELINE if toponym.cue == Cue.DATELINE else 1)
        unlisted = 0 if at in explained else _unlisted(toponym) * len(some)
        name.unlisted = min(name.unlisted, unlisted)
    _agree([name for name in names.values() if name.senses])
    best = {name: _best(name) for name in names.values()}
    # Names that share their places may still have them in different ways.
    return [
        reading and reading._replace(sense=next(s for s in some if s.row == reading.sense.row))
        for reading, some in zip(map(best.get, own), options, strict=True)
    ]


def _unlisted(toponym: Toponym) -> float:
    weight = _UNLISTED * _BY_CUE.get(toponym.cue, 1)
    return weight * _ORDINARY_WORD if is_ordinary(toponym.name) else weight


def _best(name: _Name) -> Reading | None:
    if not name.senses:
        return None
    pairs = list(zip(name.senses, name.beliefs, strict=True))
    best, belief = max(pairs, key=itemgetter(1))
    if belief < 1 - _NEGLIGIBLE:
        own = belief
        belief = sum(
            share for each, share in pairs if share > _NEGLIGIBLE and _is_near_enough(each, best)
        )
        belief /= 1 - sum(
            share for each, share in pairs if _is_outshone(each, best) and share * _OUTSHINES < own
        )
    return Reading(best, belief)


def _is_outshone(small: Sense, city: Sense) -> bool:
    """News would say which Manchester it meant, if not the city. Many small ones do not add up."""
    is_far_smaller = city.weight > max(_CITY, small.weight * _OUTSHINES)
    return is_far_smaller and not _is_near_enough(small, city)


def _is_near_enough(one: Sense, other: Sense) -> bool:
    """A town and its region are no rivals, nor are the halves of a town that a border divides."""
    known = gazetteer()
    if known.narrower(one.row, other.row) is not None:
        return True
    are_near = set(one.areas[Level.TOWN :]) & set(other.areas[Level.TOWN :]) - {-1}
    return bool(are_near) and kilometres(known.place(one.row), known.place(other.row)) < _ADJOINING


def _agree(names: Sequence[_Name]) -> None:
    """Start from the weights alone, and then revise each name in the light of all the others."""
    known = gazetteer()
    # For each area: how strongly the names draw a place in it, for each unit of its weight.
    pulls: defaultdict[int, float] = defaultdict(float)
    total = 0.0
    for name in names:
        _believe(name, [each.weight for each in name.senses], name.unlisted * known.world)
        total += _spread(name, pulls, known.totals, 1)
    for name in names if len(names) > 1 else ():
        total += _spread(name, pulls, known.totals, -1)
        anywhere = _WORLD * (1 + total)
        scores = [
            each.weight * (anywhere / known.world + sum(map(pulls.__getitem__, each.areas)))
            for each in name.senses
        ]
        _believe(name, scores, name.unlisted * (anywhere + _FAR_AFIELD * total))
        total += _spread(name, pulls, known.totals, 1)


def _believe(name: _Name, scores: list[float], unlisted: float) -> None:
    whole = sum(scores) + unlisted
    name.beliefs = [score / whole for score in scores]


def _spread(name: _Name, pulls: dict[int, float], totals: Sequence[float], sign: int) -> float:
    """Add a name's pull to the areas that its senses are in, or take it away."""
    strength = sign * name.strength
    for sense, belief in zip(name.senses, name.beliefs, strict=True):
        if belief > _NEGLIGIBLE:
            for area, pull in zip(sense.areas, _PULL, strict=True):
                if area >= 0:
                    pulls[area] += strength * belief * pull / totals[area]
    return strength * sum(name.beliefs)
