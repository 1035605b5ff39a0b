"""A reviewer's decisions, and what they make of a document. The model's reading is never edited."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from ontokit.corpus import Document, Event

Verdict = Literal["accepted", "rejected", "retyped", "added"]
Span = tuple[int, int]


@dataclass(frozen=True)
class Decision:
    """What one span of a document is, whatever a model says of it. No verdict undoes the last one.

    `types` are pairs of a name and an IRI. The `sentence`, which began at `sentence_start`, finds
    the span again in an edited text.
    """

    document: str
    start: int
    end: int
    verdict: Verdict | None
    types: tuple[tuple[str, str], ...]
    realis: str | None
    sentence: str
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
    for span, decision in decisions.items():
        if decision.verdict == "rejected":
            continue
        read = [event for event in document.events if (event.start, event.end) == span]
        old = [event.id for event in read]
        names: list[str | None] = [name for name, _ in decision.types] or [None]
        ids = [*old, *(f"review-{span[0]}-{span[1]}-{n}" for n in range(len(names)))]
        renamed |= dict.fromkeys(old, ids[0])
        blank = read[0] if read else Event("", *span, decision.trigger)
        events += [
            replace(
                next((each for each in read if each.type == name), blank),
                id=id_,
                type=name,
                realis=decision.realis,
                confidence=1.0,
                sentence=decision.sentence_span,
            )
            for id_, name in zip(ids, names, strict=False)
        ]
    relations = (
        replace(link, head=renamed[link.head], tail=renamed[link.tail])
        for link in document.relations
        if link.head in renamed and link.tail in renamed
    )
    events.sort(key=lambda event: (event.start, event.end))
    # Nobody has judged the links of an added event, so a missing link is no longer a negative.
    added = any(decision.verdict == "added" for decision in decisions.values())
    exhaustive = () if added else document.exhaustive
    return replace(
        document, events=tuple(events), relations=tuple(relations), exhaustive=exhaustive
    )
