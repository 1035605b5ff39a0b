"""Mentions to review, each in its sentence with the other mentions there."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontokit.corpus import Document
from ontokit.graph.browsing.reading import ShownMention, shown_mentions
from ontokit.graph.review.deciding import span_named
from ontokit.graph.store.decisions import stamp
from ontokit.graph.view import View

_CONTEXT = 400  # Characters of a sentence to show on each side of a trigger.


@dataclass(frozen=True)
class Seen:
    """A mention as a reviewer last saw it."""

    iri: str
    trigger: str
    stamp: str


@dataclass(frozen=True)
class Passage:
    """A mention between its `left` and its `right`, which hold the `others`."""

    mention: ShownMention
    left: str
    right: str
    others: list[ShownMention]
    document: str
    title: str | None
    date: str | None
    stamp: str  # That of any span which is no mention.


def passages(view: View, wanted: Sequence[Seen]) -> list[Passage | None]:
    """Each mention as it is now, or None if it has gone."""
    places = [span_named(each.iri) for each in wanted]
    entries = view.entries_of(name for name, _, _ in places)
    read = {d.id: (d, [*shown_mentions(d, own).values()]) for d, _, own in view.reviewed(entries)}
    return [
        _passage(*read[name], seen, start) if name in read else None
        for seen, (name, start, _) in zip(wanted, places, strict=True)
    ]


def _passage(
    document: Document, mentions: list[ShownMention], seen: Seen, start: int
) -> Passage | None:
    """In a text that has changed, it is the nearest mention with the same trigger."""
    text, blank = document.text, stamp(document.text)
    if seen.stamp.startswith(blank):
        candidates = [each for each in mentions if each.iri == seen.iri]
    else:
        candidates = [each for each in mentions if each.merged.trigger == seen.trigger]
    if not (own := min(candidates, key=lambda x: abs(x.merged.start - start), default=None)):
        return None
    event = own.merged
    first = max(own.sentence[0], event.start - _CONTEXT)
    last = min(own.sentence[1], event.end + _CONTEXT)
    others = [
        x for x in mentions if first < x.merged.end and x.merged.start < last and x is not own
    ]
    words = text[first : event.start], text[event.end : last]
    return Passage(own, *words, others, document.id, document.title, document.date, blank)
