"""The one place that a phrase such as "a market near Kano, Nigeria" puts an event in."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ontokit.population.places import words
from ontokit.population.places.gazetteer import gazetteer, kilometres
from ontokit.population.places.names import Form, Level
from ontokit.population.places.namesakes import Reading
from ontokit.population.places.toponyms import Toponym, words_before

SURE = 0.7  # A place that is believed less is left out.
NEAR = 50  # km

_BESIDE = frozenset({"near", "outside", "around", "toward", "towards"})
_AWAY = frozenset({"from", "to", "for", "with"})
_DISTANCE = re.compile(r"(\d[\d,]*(?:\.\d+)?)[ -]?(k|mi|nautical)[^.;]{0,45}$")
_KM = {"k": 1, "mi": 1.609, "nautical": 1.852}
_NOUN_PHRASE = re.compile(r"(['’]s?)?((?:[ \xa0-][\w.]+){1,4})")
_LISTED = re.compile(r"\b(and|or|to)\b|[&/–]")


class Found(NamedTuple):
    toponym: Toponym
    reading: Reading | None


def place_of(text: str, start: int, end: int, found: Sequence[Found]) -> int | None:
    """The most specific place that is sure, of the toponyms `found` between `start` and `end`.

    Names count before their adjectives: "the Afghan embassy in Tehran" is in Tehran.
    """
    names, modifiers = [], []
    for toponym, reading in found:
        if not reading or reading.belief < SURE or not _is_there(text, start, toponym, reading):
            continue
        nouns, is_owner = _modified(text, toponym.end, end)
        row = reading.sense.row
        if not nouns:
            names.append((toponym, row))
        elif words.ELSEWHERE.isdisjoint(nouns[-1:] if nouns[-1] in words.TERRITORY else nouns):
            if nouns == ["capital"]:
                modifiers.append((toponym, gazetteer().capital(row) or row))
            elif not words.TERRITORY.isdisjoint(nouns) or is_owner or _is_local(reading):
                modifiers.append((toponym, row))
    named, modified = _joined(text, names), _joined(text, modifiers)
    if named is None or modified is None:
        return named if names else modified
    return gazetteer().narrower(named, modified) or named  # "Miami airport in Florida"


def _is_local(reading: Reading) -> bool:
    """A "Baghdad market" is in Baghdad, but a "U.S. camp" or an "Irish pub" may be anywhere."""
    return reading.sense.level > Level.COUNTRY and reading.sense.form != Form.ADJECTIVE


def _modified(text: str, at: int, end: int) -> tuple[list[str], bool]:
    """The words that a name is said of, and whether it owns them: "Egypt's second city"."""
    if not (match := _NOUN_PHRASE.match(text, at, max(at, end))):
        return [], False
    nouns = []
    for word in re.findall(r"\w+", match[2].lower()):
        if word in words.GRAMMAR or word == "of":
            break
        nouns.append(word)
    if len(nouns) == 1 and nouns[0] in words.DIVISIONS and not match[1]:
        return [], False  # "Helmand province" is a name.
    return nouns, bool(match[1])


def _is_there(text: str, start: int, toponym: Toponym, reading: Reading) -> bool:
    """Near a town counts as that town, up to `NEAR`. Near a country or a region is not in it."""
    lead = text[max(0, toponym.start - 70) : toponym.start].lower()
    last, second, *_ = words_before(text, toponym.start)
    if (
        last in _AWAY
        and last in text[start : toponym.start].lower().split()
        and not _DISTANCE.search(lead)
    ):
        return False  # "a flight to Cairo", "the border with Chad"
    if last == "of" and second in words.ELSEWHERE:
        return False
    is_bearing = last == "of" and second in words.COMPASS and f"the {second} of" not in lead
    if reading.sense.level < Level.TOWN:
        is_outside = is_bearing or last in _BESIDE - {"around"}
        return not (is_outside or (last == "from" and _DISTANCE.search(lead)))
    if (is_bearing or last in ("from", "outside", "off")) and (far := _DISTANCE.search(lead)):
        return float(far[1].replace(",", "")) * _KM[far[2]] <= NEAR
    return True


def _joined(text: str, places: Sequence[tuple[Toponym, int]]) -> int | None:
    if not places:
        return None
    known = gazetteer()
    (first, row), *rest = places
    is_list = bool(_LISTED.search(text, first.end, places[-1][0].start))
    for _, other in rest:
        if (inner := known.narrower(row, other)) is not None:
            row = inner if not is_list or inner == row else row
        elif is_list:
            if (both := known.enclosing(row, other)) is None:
                return None
            row = both
        elif kilometres(known.place(row), known.place(other)) > NEAR:
            row = other  # In "Badya, Yemen", a Badya elsewhere is only a namesake.
    return row
