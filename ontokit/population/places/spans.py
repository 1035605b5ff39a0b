"""The one place that a phrase such as "a market near Kano, Nigeria" puts an event in.

Near a town counts as that town, and off a coast as that coast, unless the text gives a distance
over `NEAR`. Near a region or a country does not count, since it is outside.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ontokit.corpus import Argument
from ontokit.corpus.records import PLACE
from ontokit.population.places import words
from ontokit.population.places.gazetteer import gazetteer, kilometres
from ontokit.population.places.names import Form, Level
from ontokit.population.places.namesakes import Reading
from ontokit.population.places.toponyms import Toponym, words_before

SURE = 0.7  # A place that is believed less is left out.
NEAR = 50  # km

_BESIDE = frozenset({"near", "outside", "toward", "towards"})
_AWAY = frozenset({"from", "to", "for", "with"})
_DISTANCE = re.compile(
    r"(?:(\d{1,3}(?:,?\d{3})?)(?:\.\d+)?|(hundreds?|thousands?)(?: of)?)[ -]?"
    r"(km|kilomet|mi\b|mile|nautical mile)[a-z]*(?: \([^)]*\))?(?: to the)?(?: [a-z-]+){0,2} "
    r"(?:of|from|off|outside)(?: [a-z]+){0,4} $"
)
_LEAD = 90  # the characters before a name that may hold its distance
_KM_IN_MILE = 1.609
_NOUN_PHRASE = re.compile(r"(['’]s?)?((?:[ \xa0-][\w.]+){1,4})")
_PARTICIPLE = re.compile(r"-[a-z]")  # "Russian-held", "London-bound"
# These count outside the span too, since the model may mark only the name.
_NOT_THERE = re.compile(r"\b(?:(?:border|frontier) with|\d+ block of|(?:embassy|consulate) of) $")
_MISSION = re.compile(r" (?:[Ee]mbassy|[Cc]onsulate)\b")
_LISTED = re.compile(r"\b(and|or|to)\b|[&/–]")


class Found(NamedTuple):
    toponym: Toponym
    reading: Reading | None


def place_of(text: str, span: Argument, found: Sequence[Found]) -> int | None:
    """The most specific place that is sure, of the toponyms `found` in `span`.

    Names count before modifiers: "a Syrian refugee village in Jordan" is in Jordan.
    """
    known = gazetteer()
    names, modifiers = [], []
    for toponym, reading in _not_elsewhere(text, span, found):
        if not reading or reading.belief < SURE or _PARTICIPLE.match(text, toponym.end):
            continue
        row, form, level, *_ = reading.sense
        nouns, is_owner = _modified(text, toponym.end, span.end)
        if not nouns:
            if form != Form.ADJECTIVE and not _is_outside(text, toponym, level):
                names.append((toponym, row))
        elif nouns == ["capital"]:
            modifiers.append((toponym, known.capital(row) or row))
        elif nouns[-1] in words.TERRITORY or words.ELSEWHERE.isdisjoint(nouns):
            # A "Baghdad market" is in Baghdad, but a "U.S. camp" or an "Irish pub" may be anywhere.
            is_local = is_owner or (level > Level.COUNTRY and form != Form.ADJECTIVE)
            if not words.TERRITORY.isdisjoint(nouns) or (is_local and span.role == PLACE):
                modifiers.append((toponym, row))
    named, modified = _joined(text, names), _joined(text, modifiers)
    if named is None or modified is None:
        return named if names else modified
    return known.narrower(named, modified) or named  # "Miami airport in Florida"


def seat_of(text: str, agent: Argument, found: Sequence[Found]) -> int | None:
    """The town or county of an agent such as "Houston police" or "a Tulsa jury"."""
    if len(found) != 1 or not (reading := found[0].reading) or reading.belief < SURE:
        return None
    nouns, _ = _modified(text, found[0].toponym.end, agent.end)
    is_local = reading.sense.level >= Level.COUNTY and reading.sense.form != Form.PART
    return reading.sense.row if is_local and not words.LOCAL_BODIES.isdisjoint(nouns) else None


def _not_elsewhere(text: str, span: Argument, found: Sequence[Found]) -> Iterator[Found]:
    """Without those in "a flight to Cairo, Egypt", "the embassy of Chad" or "300 km off Chile"."""
    skipped = None
    for each in found:
        start, end = each.toponym.start, each.toponym.end
        last, second, *_ = words_before(text, start, span.start)
        if (distance := _distance(text, start)) is not None and distance > NEAR:
            continue  # What follows a comma still counts: "200 km from Kano, Nigeria".
        if _NOT_THERE.search(text, max(0, start - _LEAD), start) or _MISSION.match(text, end):
            is_elsewhere = True
        elif last == "of" and span.role == PLACE:
            is_elsewhere = second in words.ELSEWHERE
        elif last == "of":  # A patient may be "the king of Spain".
            is_elsewhere = second not in words.TERRITORY and second not in words.COMPASS
        else:
            is_elsewhere = last in _AWAY and distance is None and second != "close"
        if is_elsewhere or (skipped is not None and text[skipped:start] in (", ", " and ")):
            skipped = end
        else:
            yield each


def _distance(text: str, at: int) -> float | None:
    """In kilometres, from words such as "40 miles north of" that end at an offset."""
    if not (match := _DISTANCE.search(text, max(0, at - _LEAD), at)):
        return None
    number = int(match[1].replace(",", "")) if match[1] else 100
    return number if match[3].startswith("k") else number * _KM_IN_MILE


def _is_outside(text: str, toponym: Toponym, level: int) -> bool:
    """Whether it is "near Chad" or "south of Chad", as opposed to "the south of Chad"."""
    if level == Level.TOWN:
        return False
    last, second, *_ = words_before(text, toponym.start)
    if last == "of" and second in words.COMPASS:
        lead = text[max(0, toponym.start - _LEAD) : toponym.start].lower()
        return f"the {second} of" not in lead or f"to the {second} of" in lead
    if last == "from":
        return _distance(text, toponym.start) is not None
    return last in _BESIDE or (second, last) == ("close", "to")


def _modified(text: str, at: int, end: int) -> tuple[list[str], bool]:
    """The words that a name is said of, and whether it owns them: "Egypt's second city"."""
    if not (match := _NOUN_PHRASE.match(text, at, max(at, end))):
        return [], False
    nouns = []
    for word in re.findall(r"\w+", match[2].lower()):
        if word in words.GRAMMAR:
            break
        nouns.append(word)
    return nouns, bool(match[1])


def _joined(text: str, places: Sequence[tuple[Toponym, int]]) -> int | None:
    """The innermost of a chain such as "Kano, Nigeria", or what encloses all of a list."""
    if not places:
        return None
    known = gazetteer()
    row = places[0][1]
    is_widened = False
    is_list = bool(_LISTED.search(text, places[0][0].end, places[-1][0].start))
    for (previous, _), (toponym, other) in pairwise(places):
        if (inner := known.narrower(row, other)) is not None:
            outer = other if inner == row else row
            is_another = is_widened or _LISTED.search(text, previous.end, toponym.start)
            row = outer if is_another else inner
        elif is_list:
            if (both := known.enclosing(row, other)) is None:
                return None
            row, is_widened = both, True
        elif text.startswith(("'s ", "’s "), previous.end):
            continue  # "Pittsburgh's Allentown neighborhood" is not the city of Allentown.
        elif kilometres(known.place(row), known.place(other)) > NEAR:
            row = other  # In "Badya, Yemen", a Badya elsewhere is only a namesake.
    return row
