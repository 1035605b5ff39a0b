"""A reviewer's decisions, and what they make of a document. The model's reading is never edited."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from ontokit.corpus import Document, Event, Mention, Span, mentions_of

Verdict = Literal["accepted", "rejected", "retyped", "added"]


@dataclass(frozen=True)
class Decision:
    """What a reviewer says that one span of a document is, whatever a model says of it."""

    document: str
    start: int
    end: int
    verdict: Verdict | None  # A verdict of None undoes the previous decision.
    types: tuple[tuple[str, str], ...]  # The name and the IRI of each.
    realis: str | None  # The mention's at the time, which outlasts a new reading of the text.
    sentence: str  # Its text, by which the span is found again after the document is edited.
    sentence_start: int
    time: str

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Decision":
        return cls(**{**record, "types": tuple(map(tuple, record["types"]))})

    @property
    def trigger(self) -> str:
        return self.sentence[self.start - self.sentence_start : self.end - self.sentence_start]

    @property
    def sentence_span(self) -> Span:
        return self.sentence_start, self.sentence_start + len(self.sentence)

    def applied_to(self, read: Mention | None) -> Mention:
        """The mention as decided, given what was `read` on its span, if anything was.

        Its confidence becomes 1, and its types, sentence and realis become the decision's. Each
        event keeps its other fields, and its own realis too if the mention's is right as it is.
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
        return Mention.of(events)

    def located(self, text: str) -> "Decision | None":
        """The decision at its place in `text`, unless its sentence is gone or is ambiguous."""
        if text.startswith(self.sentence, self.sentence_start):
            return self
        if text.count(self.sentence) != 1:
            return None
        at = text.index(self.sentence)
        shift = at - self.sentence_start
        return replace(self, start=self.start + shift, end=self.end + shift, sentence_start=at)


def in_force(decisions: Iterable[Decision], text: str) -> dict[Span, Decision]:
    """The last decision on each span of `text`."""
    located = filter(None, (decision.located(text) for decision in decisions))
    last = {(decision.start, decision.end): decision for decision in located}
    return {span: decision for span, decision in last.items() if decision.verdict}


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
