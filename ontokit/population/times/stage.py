"""The stage that dates events."""

from dataclasses import replace

from ontokit.corpus import Document, Event
from ontokit.ontology import Ontology
from ontokit.population.times.stated import STORY, Dating, stated_datings
from ontokit.population.times.story import date_from_story
from ontokit.population.times.timeline import Timeline
from ontokit.population.times.veto import Bounds, temporal_orders


class Times:
    """Gives events their `time`, and drops the links that stated dates contradict.

    `ontology` says which relations order events in time. A time that an event has already is kept.
    """

    id = "times-1"

    def __init__(self, ontology: Ontology) -> None:
        self._orders = temporal_orders(ontology)

    def apply(self, document: Document) -> Document:
        if not document.events:
            return document
        # The events on one span are one mention, which has one time: a given one if there is any.
        ranked = sorted(document.events, key=lambda each: (each.start, each.end, bool(each.time)))
        mentions = {(event.start, event.end): event for event in ranked}
        timeline = Timeline(document)
        datings = stated_datings(timeline, list(mentions.values()))
        by_span = dict(zip(mentions, datings, strict=True))
        by_id = {event.id: by_span[event.start, event.end] for event in document.events}
        bounds = Bounds(
            {id: each.period for id, each in by_id.items() if each.period and each.basis != STORY}
        )
        links = bounds.keep(document.relations, self._orders)
        date_from_story(timeline, datings)
        events = tuple(_dated(each, by_span[each.start, each.end]) for each in document.events)
        return replace(document, events=events, relations=links)


def _dated(event: Event, dating: Dating) -> Event:
    if event.time is not None or dating.period is None:
        return event
    return replace(event, time=str(dating.period), time_basis=dating.basis)
