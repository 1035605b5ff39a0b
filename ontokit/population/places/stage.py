"""The stage that gives events their places."""

from bisect import bisect_left
from dataclasses import replace

from ontokit.corpus import Argument, Document, Event
from ontokit.corpus.records import ORGANISATION, PATIENT, PERSON, PLACE
from ontokit.population.places import words
from ontokit.population.places.gazetteer import edition, gazetteer
from ontokit.population.places.names import Form, Level, key
from ontokit.population.places.namesakes import resolve
from ontokit.population.places.senses import senses
from ontokit.population.places.spans import SURE, Found, place_of
from ontokit.population.places.toponyms import find_toponyms
from ontokit.stems import stems

_VERSION = 1  # Raise it with any change that could give an event another place.
_ON_THE_SPOT = frozenset(stems(list(words.ON_THE_SPOT)))


class Places:
    """Sets `Event.place` where it is absent, and gives each country and region one entity."""

    @property
    def id(self) -> str:
        return f"places-{_VERSION}-{edition()}"

    def apply(self, document: Document) -> Document:
        spans = [_locating(event) for event in document.events]
        named = [each for event in document.events for each in event.arguments or () if each.entity]
        wanted = [each for own in spans for each in own]
        wanted += [each for each in named if each.kind == PLACE]
        if all(document.text[each.start : each.end].islower() for each in wanted):
            return document
        reader = _Reader(document, wanted, named)
        events = (reader.located(*pair) for pair in zip(document.events, spans, strict=True))
        return replace(document, events=tuple(events))


def _locating(event: Event) -> list[Argument]:
    """The arguments that say where an event is. "Rebels captured Goma" has only its patient."""
    arguments = event.arguments or ()
    if places := [each for each in arguments if each.role == PLACE]:
        return places
    patients = [each for each in arguments if each.role == PATIENT and each.kind in (PLACE, None)]
    patients = [each for each in patients if each.count is None]
    if patients and not _ON_THE_SPOT.isdisjoint(stems(event.trigger.split())):
        return patients
    return []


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
        spans = [(each.start, each.end) for each in places if PLACE in (each.role, each.kind)]
        toponyms = find_toponyms(self.text, spans, _other_bearers(named))
        self.found = list(map(Found, toponyms, resolve(self.text, toponyms)))
        self.starts = [each.start for each in toponyms]

    def located(self, event: Event, spans: list[Argument]) -> Event:
        place = event.place
        if place is None and (row := self._place(spans)) is not None:
            place = gazetteer().place(row)
        arguments = event.arguments and tuple(map(self._with_entity, event.arguments))
        if place is event.place and arguments == event.arguments:
            return event
        return replace(event, place=place, arguments=arguments)

    def _within(self, span: Argument) -> list[Found]:
        return self.found[bisect_left(self.starts, span.start) : bisect_left(self.starts, span.end)]

    def _place(self, spans: list[Argument]) -> int | None:
        rows = (place_of(self.text, each, self._within(each)) for each in spans)
        place = None
        for row in rows:
            if row is None:
                continue
            if place is not None and (inner := gazetteer().narrower(place, row)) is not None:
                row = inner
            elif place is not None and (row := gazetteer().enclosing(place, row)) is None:
                return None
            place = row
        return place

    def _with_entity(self, argument: Argument) -> Argument:
        # An argument with no confidence is the user's own label.
        if argument.kind != PLACE or not argument.entity or argument.confidence is None:
            return argument
        meant = {each.row for each in senses(argument.entity)}
        for toponym, reading in self._within(argument):
            if not reading or reading.belief < SURE or reading.sense.form == Form.PART:
                continue
            row, written = reading.sense.row, self.text[toponym.start : toponym.end]
            is_meant = row in meant or key(written) == key(argument.entity)
            if is_meant and reading.sense.level in (Level.COUNTRY, Level.REGION):
                return replace(argument, entity=_entity(row))
        return argument


def _entity(row: int) -> str:
    """A region that is not the first thing its name brings to mind also has its country's."""
    known = gazetteer()
    name, country = known.label(row), known.areas(row)[Level.COUNTRY]
    rivals = [each for each in senses(name) if each.level <= Level.REGION]
    first = min(rivals, key=lambda each: each.level, default=None)
    if row == country or not first or first.row == row:
        return name
    return f"{name} ({known.label(country)})"
