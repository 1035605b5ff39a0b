"""Groups a document's events into mentions. Every view of a graph uses this one rule."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ontokit.corpus.records import Argument, Event, Span

K = TypeVar("K")


class Mention(NamedTuple):
    """The events on one span, in the record's order: usually one, or one for each of its types.

    `merged` holds the mention's own fields. Its confidence is the highest, its type is the most
    confident one, and its arguments are those of all its events. Every other field comes from the
    first event that has a value for it.
    """

    events: Sequence[Event]
    merged: Event

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Mention":
        """The mention of one or more events that share a span."""
        if len(events) == 1:
            return cls(events, events[0])
        fields = {
            name: next(filter(None, (getattr(e, name) for e in events)), getattr(events[0], name))
            for name in Event.__slots__
        }
        fields["arguments"] = _all_arguments(events)
        fields["time_basis"] = next((event.time_basis for event in events if event.time), None)
        typed = [event for event in events if event.type] or events
        fields["type"] = max(typed, key=lambda event: event.confidence or 0).type
        scores = (event.confidence for event in events if event.confidence is not None)
        return cls(events, replace(Event(**fields), confidence=max(scores, default=None)))

    @property
    def types(self) -> dict[str, float | None]:
        """Each type, with its confidence."""
        return highest([(event.type, event.confidence) for event in self.events if event.type])


def mentions_of(events: Iterable[Event]) -> dict[Span, Mention]:
    """The mention on each span, in the order of their first events."""
    groups: dict[Span, list[Event]] = {}
    for event in events:
        groups.setdefault((event.start, event.end), []).append(event)
    return {span: Mention.of(group) for span, group in groups.items()}


def _all_arguments(events: Sequence[Event]) -> tuple[Argument, ...] | None:
    """Each role of each span once, with its highest confidence. A label counts as certain."""
    if all(event.arguments is None for event in events):
        return None
    best: dict[tuple[str, int, int], Argument] = {}
    for each in (each for event in events for each in event.arguments or ()):
        key = each.role, each.start, each.end
        rival = best.setdefault(key, each).confidence
        if rival is not None and (each.confidence is None or each.confidence > rival):
            best[key] = each
    return tuple(best.values())


def highest(scored: Iterable[tuple[K, float | None]]) -> dict[K, float | None]:
    """Each key once, with its highest score."""
    best: dict[K, float | None] = {}
    for key, score in scored:
        if key not in best or (score or 0) > (best[key] or 0):
            best[key] = score
    return best
