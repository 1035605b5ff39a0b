"""A reviewer's decisions, and what they make of a document. The model's reading is never edited."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from ontokit.corpus import Document, Event, Mention, Span, mentions_of
from ontokit.graph.store.anchors import Anchor, edition, find_unanchored
from ontokit.graph.store.corrections import Corrections

Verdict = Literal["accepted", "rejected", "retyped", "added"]
Types = tuple[tuple[str, str], ...]  # The name and the IRI of each.


@dataclass(frozen=True)
class Decision:
    """What a reviewer says that one span of a document is, whatever a model says of it."""

    document: str
    start: int
    end: int
    verdict: Verdict | None  # A verdict of None undoes the previous decision.
    types: Types
    realis: str | None  # The mention's at the time, which outlasts a new reading of the text.
    sentence: str  # Its text, by which the span is found again after the document is edited.
    sentence_start: int
    time: str
    # A decision that revises or undoes another has the same anchor, so that they move as one.
    anchor: Anchor | None = None
    dropped: Types = ()  # The types that the span had, and that the reviewer took away.
    corrections: Corrections = field(default_factory=Corrections)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Decision":
        return msgspec.convert(record, cls)

    @property
    def trigger(self) -> str:
        return self.sentence[self.start - self.sentence_start : self.end - self.sentence_start]

    @property
    def sentence_span(self) -> Span:
        return self.sentence_start, self.sentence_start + len(self.sentence)

    @property
    def wrong_types(self) -> Types:
        """The types that the span is known not to have."""
        return (*self.types, *self.dropped) if self.verdict == "rejected" else self.dropped

    def applied_to(self, read: Mention | None) -> Mention:
        """The mention as decided, given what was `read` on its span, if anything was.

        Its confidence becomes 1, and its types, sentence and realis become the decision's. Each
        event keeps the fields that were not corrected, and its own realis too if the mention's is
        right as it is.
        """
        blank = Event(id="", start=self.start, end=self.end, trigger=self.trigger)
        old, merged = (read.events, read.merged) if read else ((), blank)
        names: list[str | None] = [name for name, _ in self.types] or [None]
        new_ids = (f"review-{self.start}-{self.end}-{n}" for n in range(len(names)))
        events = [
            replace(
                next((event for event in old if event.type == name), merged).completed_by(merged),
                id=id_,
                type=name,
                confidence=1.0,
                sentence=self.sentence_span,
            )
            for id_, name in zip([*(event.id for event in old), *new_ids], names, strict=False)
        ]
        if Mention.of(events).merged.realis != self.realis:
            events = [replace(event, realis=self.realis) for event in events]
        return Mention.of(list(map(self.corrections.applied_to, events)))

    def located(self, text: str) -> "Decision | None":
        """The decision at its place in `text`, unless its sentence is gone."""
        if self.anchor:
            at = self.anchor.find(self.sentence, text)
        else:
            at = find_unanchored(self.sentence, self.sentence_start, text)
        if at is None:
            return None
        by = at - self.sentence_start
        moved = replace(self, start=self.start + by, end=self.end + by, sentence_start=at)
        return replace(moved, corrections=self.corrections.moved(by, text))


def in_force(decisions: Iterable[Decision], text: str) -> dict[Span, Decision]:
    """The last decision on each span of `text`."""
    return {(x.start, x.end): x for _, x in _standing(decisions, text) if x}


def lapsed(decisions: Iterable[Decision], text: str) -> list[Decision]:
    """The decisions that have no place in `text`. They are kept, in case their sentence returns."""
    return [decision for decision, found in _standing(decisions, text) if not found]


def _standing(decisions: Iterable[Decision], text: str) -> list[tuple[Decision, Decision | None]]:
    """Those that were neither revised nor undone, oldest first: as made, and as found in `text`."""
    last: dict[object, tuple[Decision, Decision | None]] = {}
    for each in decisions:
        found = each.located(text)
        copy = each.anchor or (found and found.sentence_start)
        key = each.sentence, copy, each.start - each.sentence_start, each.trigger
        last.pop(key, None)
        last[key] = each, found
    return [pair for pair in last.values() if pair[0].verdict]


def stamp(text: str, types: Iterable[str] = (), decision: Decision | None = None) -> str:
    """Stands for what a reviewer sees of a span: the text, and its types or the decision on it."""
    return " ".join([edition(text), *([decision.time] if decision else sorted(types))])


def corrected(document: Document, decisions: Mapping[Span, Decision]) -> Document:
    """`document` as decided. A rejected mention loses its links; a retyped one keeps them."""
    events = [event for event in document.events if (event.start, event.end) not in decisions]
    renamed = {event.id: event.id for event in events}
    read = mentions_of(document.events)
    for span, decision in decisions.items():
        if decision.verdict != "rejected":
            decided = decision.applied_to(mention := read.get(span))
            events += decided.events
            renamed |= {old.id: decided.merged.id for old in (mention.events if mention else ())}
    relations = tuple(
        replace(link, head=renamed[link.head], tail=renamed[link.tail])
        for link in document.relations
        if link.head in renamed and link.tail in renamed
    )
    events.sort(key=lambda event: (event.start, event.end))
    # Nobody has judged the links of an added event, so a missing link is no longer a negative.
    added = any(decision.verdict == "added" for decision in decisions.values())
    exhaustive = () if added else document.exhaustive
    return replace(document, events=tuple(events), relations=relations, exhaustive=exhaustive)
