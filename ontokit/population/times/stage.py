"""The stage that dates events."""

from dataclasses import replace

from ontokit.corpus import Document, Event, mentions_of
from ontokit.corpus.records import TIME
from ontokit.ontology import Ontology
from ontokit.population.times.causes import follow_causes
from ontokit.population.times.dating import STORY, Dating
from ontokit.population.times.news import News
from ontokit.population.times.offsets import count_offsets
from ontokit.population.times.stated import stated_datings
from ontokit.population.times.story import along_clauses, between_mentions, repetitions
from ontokit.population.times.timeline import Timeline
from ontokit.population.times.veto import Bounds, temporal_orders


class Times:
    """Gives events their `time`, and drops the links that stated dates contradict.

    `ontology` says which relations order events in time. A time that an event has already is kept.
    A time argument that the model lent to the wrong noun is dropped.
    """

    id = "times-4"  # Raise it with any change that could give an event another time.

    def __init__(self, ontology: Ontology) -> None:
        self._orders = temporal_orders(ontology)

    def apply(self, document: Document) -> Document:
        if not document.events:
            return document
        mentions = mentions_of(document.events)
        spans = sorted(mentions)
        timeline = Timeline(document)
        datings = stated_datings(timeline, [mentions[span].merged for span in spans])
        by_span = dict(zip(spans, datings, strict=True))
        own = [(event, by_span[event.start, event.end]) for event in document.events]
        stated = {e.id: each.period for e, each in own if each.period and each.basis != STORY}
        links = Bounds(stated).keep(document.relations, self._orders)
        _date_from_story(timeline, datings)
        return replace(document, events=tuple(_dated(*pair) for pair in own), relations=links)


def _date_from_story(timeline: Timeline, datings: list[Dating]) -> None:
    """The surest evidence goes first, and each new date is passed along its clause."""
    along_clauses(timeline, datings)
    if timeline.is_history:
        count_offsets(timeline, datings, None)
        return
    news, groups = News(timeline, datings), repetitions(datings)
    news.date_opening(groups)
    count_offsets(timeline, datings, news.day_of_events)
    along_clauses(timeline, datings)
    for group in groups:
        between_mentions(timeline, group, news.lead_end)
    follow_causes(datings)
    news.date_body()
    along_clauses(timeline, datings)


def _dated(event: Event, dating: Dating) -> Event:
    if dating.disowned and event.arguments:
        own = (x for x in event.arguments if x.role != TIME or x.start not in dating.disowned)
        event = replace(event, arguments=tuple(own))
    # A given time in another scheme, such as an ISO week, is among the user's own fields.
    if dating.period is None or event.time is not None or "time" in (event.extra or ()):
        return event
    return replace(event, time=str(dating.period), time_basis=dating.basis)
