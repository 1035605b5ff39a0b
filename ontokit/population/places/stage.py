"""The stage that gives events their places."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

from ontokit.corpus import Argument, Document, Event
from ontokit.corpus.records import AGENT, ORGANISATION, PATIENT, PERSON, PLACE
from ontokit.population.places import words
from ontokit.population.places.gazetteer import edition, gazetteer
from ontokit.population.places.names import Form, Level, key
from ontokit.population.places.namesakes import resolve
from ontokit.population.places.senses import senses
from ontokit.population.places.spans import SURE, Found, place_of, seat_of
from ontokit.population.places.toponyms import Cue, Toponym, find_toponyms
from ontokit.stems import stems

_VERSION = 4  # Raise it with any change that could give an event another place.
_ON_THE_SPOT = frozenset(stems(list(words.ON_THE_SPOT)))


class Places:
    """Sets `Event.place` where it is absent, and gives each place that is named its own entity."""

    @property
    def id(self) -> str:
        return f"places-{_VERSION}-{edition()}"

    def apply(self, document: Document) -> Document:
        named = [each for event in document.events for each in event.arguments or () if each.entity]
        wanted = [each for event in document.events for each in _places(event) + _targets(event)]
        wanted += [each for each in named if each.kind == PLACE]
        bodies = [each for event in document.events for each in _local_bodies(event)]
        if all(document.text[each.start : each.end].islower() for each in wanted + bodies):
            return document  # There is no name to look up, so the gazetteer stays closed.
        places = [each for each in wanted if PLACE in (each.role, each.kind)]
        reader = _Reader(document, places + bodies, named)
        return replace(document, events=tuple(map(reader.located, document.events)))


def _places(event: Event) -> list[Argument]:
    return [each for each in event.arguments or () if each.role == PLACE]


def _targets(event: Event) -> list[Argument]:
    """The patients that say where an event is, as in "Rebels captured Goma"."""
    patients = [each for each in event.arguments or () if each.role == PATIENT]
    patients = [each for each in patients if each.kind in (PLACE, None) and each.count is None]
    if not patients or _ON_THE_SPOT.isdisjoint(stems(event.trigger.split())):
        return []
    return patients


def _local_bodies(event: Event) -> list[Argument]:
    """The agents that may say where an event is, as in "Houston police arrested him"."""
    agents = [each for each in event.arguments or () if each.role == AGENT]
    return [x for x in agents if x.text.lower().rpartition(" ")[2] in words.LOCAL_BODIES]


def _other_bearers(named: list[Argument]) -> set[str]:
    """The names that the document gives to people, and to clubs or firms such as Liverpool."""
    names = set()
    for each in named:
        if each.kind == PERSON:
            names.update(str(each.entity).split())
        elif each.kind == ORGANISATION and each.role != PLACE:
            own = senses(str(each.entity))
            if own and own[0].level > Level.COUNTRY:  # A government still points to its country.
                names.add(str(each.entity))
    return names


class _Reader:
    """One document's toponyms, resolved together."""

    def __init__(self, document: Document, places: list[Argument], named: list[Argument]) -> None:
        # The title is evidence too. It comes last, so that offsets hold.
        self.text = f"{document.text}\n\n{document.title or ''}"
        spans = [(each.start, each.end) for each in places]
        toponyms = find_toponyms(self.text, spans, _other_bearers(named))
        self.found = list(map(Found, toponyms, resolve(self.text, toponyms)))
        self.starts = [each.start for each in toponyms]

    def located(self, event: Event) -> Event:
        place = event.place
        if place is None and (row := self._locate(event)) is not None:
            place = gazetteer().place(row)
        arguments = event.arguments and tuple(map(self._with_entity, event.arguments))
        if place is event.place and arguments == event.arguments:
            return event
        return replace(event, place=place, arguments=arguments)

    def _within(self, span: Argument) -> list[Found]:
        return self.found[bisect_left(self.starts, span.start) : bisect_left(self.starts, span.end)]

    def _locate(self, event: Event) -> int | None:
        """In "captured Tadef in Aleppo province", the patient narrows the place."""
        target = self._place(_targets(event))
        if not (places := _places(event)):
            return self._seat(event) if target is None else target
        place = self._place(places)
        if place is None or target is None:
            return place
        return target if gazetteer().narrower(target, place) == target else place

    def _seat(self, event: Event) -> int | None:
        rows = {seat_of(self.text, each, self._within(each)) for each in _local_bodies(event)}
        return rows.pop() if len(rows) == 1 else None

    def _place(self, spans: list[Argument]) -> int | None:
        """The innermost of their places, or else what encloses them all."""
        known = gazetteer()
        found = (place_of(self.text, span, self._within(span)) for span in spans)
        rows = {row for row in found if row is not None}
        around = {area for row in rows for area in known.areas(row) if area != row}
        innermost = rows - around
        return known.enclosing(*innermost) if len(innermost) > 1 else min(innermost, default=None)

    def _with_entity(self, argument: Argument) -> Argument:
        # An argument with no confidence is the user's own label.
        if argument.kind != PLACE or not argument.entity or argument.confidence is None:
            return argument
        meant = {each.row for each in senses(argument.entity)}
        found = self._within(argument)
        if not (meant or found or argument.role == PLACE or " of " in argument.text):
            return replace(argument, kind=None)  # The tagger takes many a foreign name for a place.
        is_qualified = argument.text.startswith(f"{argument.entity}, ")
        if is_qualified and (area := self._place([argument])) is not None:
            known = gazetteer()
            is_listed = any(known.narrower(each, area) is not None for each in meant)
            if not is_listed and known.levels[area] <= Level.REGION:  # "Moscow, Ohio"
                return replace(argument, entity=f"{argument.entity} ({known.label(area)})")
        for toponym, reading in found:
            if not reading or reading.belief < SURE or reading.sense.form == Form.PART:
                continue
            row, written = reading.sense.row, self.text[toponym.start : toponym.end]
            is_meant = row in meant or key(written) == key(argument.entity)
            if is_meant and reading.sense.level in (Level.COUNTRY, Level.REGION):
                return replace(argument, entity=_entity(row))
            if is_meant and reading.sense.level > Level.REGION:
                return replace(argument, entity=_town_entity(argument.entity, row))
        return argument


@lru_cache(1 << 12)
def _town_entity(name: str, row: int) -> str:
    """A town or a county that its name alone does not stand for also has its region's."""
    known = gazetteer()
    [alone] = resolve(name, [Toponym(0, len(name), name, Cue.LOCATIVE)])
    if not alone or all(known.narrower(each.row, row) is not None for each in senses(name)):
        return name
    if alone.belief >= SURE and known.narrower(alone.sense.row, row) is not None:
        return name
    around = known.place(row).within
    return f"{name} ({around[0].name})" if around else name


def _entity(row: int) -> str:
    """A region that is not the first thing its name brings to mind also has its country's."""
    known = gazetteer()
    name, country = known.label(row), known.areas(row)[Level.COUNTRY]
    rivals = [each for each in senses(name) if each.level <= Level.REGION]
    first = min(rivals, key=lambda each: each.level, default=None)
    if row == country or not first or first.row == row:
        return name
    return f"{name} ({known.label(country)})"
