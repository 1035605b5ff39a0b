"""The sentences with decisions, as records to learn from."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ontokit.corpus import Document, Event, Span
from ontokit.corpus.records import PLACE, TIME
from ontokit.graph.review.lost_types import LostTypes
from ontokit.graph.store.decisions import Decision
from ontokit.graph.store.snapshot import Batch, Entry
from ontokit.graph.view import View


class ReviewedSentences(View):
    """A view whose documents are those records."""

    def documents(self, entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
        for document, batch, decided in self.reviewed(e for e in entries if e.decisions):
            for span in sorted({decision.sentence_span for decision in decided.values()}):
                record = self._lost.dropped_from(self._record(document, span, decided))
                record = self.selection.apply(record, batch.types)
                if record.events or record.complete:
                    yield record, batch

    def _record(self, document: Document, span: Span, decided: dict[Span, Decision]) -> Document:
        """One sentence with its decided events, and with the types that its words do not have.

        A sentence with a rejection is marked complete, which tells any learner that the rejected
        word is no trigger. Its undecided triggers then go without a type, which marks them unknown.
        """
        start, end = span
        own = [each for _, each in sorted(decided.items()) if each.sentence_span == span]
        wrong = [(each, name) for each in own for name in self._wrong_types(each)]
        rejected = sorted({name for each, name in wrong if each.verdict == "rejected"})
        complete = any(each.verdict == "rejected" for each in own)
        events: dict[tuple[int, int, str | None], Event] = {}
        for event in document.events:
            decision = decided.get((event.start, event.end))
            if start <= event.start and event.end <= end and (decision or complete):
                name = event.type if decision else None
                label = replace(_judged(event, decision, span), type=name)
                events[event.start, event.end, name] = label.shifted(-start)
        spans = [
            {"start": x.start - start, "end": x.end - start, "trigger": x.trigger, "type": name}
            for x, name in wrong
        ]
        metadata = {**document.metadata, "rejected_events": spans}
        return replace(
            document,
            id=f"{document.id}_{start}-{end}",
            text=document.text[start:end],
            events=tuple(events.values()),
            relations=(),
            complete=complete,
            exhaustive=(),
            metadata=metadata | {"rejected": rejected} if rejected else metadata,
        )

    def _wrong_types(self, decision: Decision) -> list[str]:
        """A type that only made way for one of its subtypes was not wrong."""
        kept = () if decision.verdict == "rejected" else decision.types
        above = {x for name, _ in kept for x in self.ontology.ancestors(name)}
        return [name for name, _ in decision.wrong_types if name not in above]

    @cached_property
    def _lost(self) -> LostTypes:
        return LostTypes(self.ontology)


def _judged(event: Event, decision: Decision | None, sentence: Span) -> Event:
    """The event's span, with those of its details that the user gave or has looked over."""
    start, end = sentence
    roles, arguments = decision.corrections.roles if decision else (), event.arguments or ()
    is_inside = all(start <= each.start and each.end <= end for each in arguments)
    are_labels = bool(arguments) and all(each.confidence is None for each in arguments)
    return Event(
        event.id,
        event.start,
        event.end,
        event.trigger,
        arguments=arguments if is_inside and (roles or are_labels) else None,
        time=event.time if TIME in roles else None,
        place=event.place if PLACE in roles else None,
    )
