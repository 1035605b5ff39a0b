"""Records a reviewer's decisions, and turns them into records to learn from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from operator import index

from ontokit.corpus import Argument, Document, Event, Span, mentions_of, split_sentences
from ontokit.errors import GraphError
from ontokit.graph.rdf.iris import mention_span
from ontokit.graph.store.decisions import Decision, Verdict, in_force
from ontokit.graph.store.journal import read_documents
from ontokit.graph.store.snapshot import Batch, Entry
from ontokit.graph.view import View


class Review:
    """One span of one document, about to be decided."""

    def __init__(self, view: View, document: str, start: int, end: int) -> None:
        try:  # NumPy's integers, as a table gives them, cannot be written as JSON.
            start, end = index(start), index(end)
        except TypeError:
            raise GraphError(f"offsets are whole numbers; {start!r} and {end!r} are not") from None
        self._view, self._span = view, (start, end)
        self._entry = view.entry(document)
        [(self._document, self._batch, decisions)] = view.reviewed([self._entry])
        if not 0 <= start < end <= len(self._document.text):
            raise GraphError(f"document {document!r} has no text from {start} to {end}")
        self._last = decisions.get(self._span)
        self._mention = mentions_of(self._document.events).get(self._span)

    @classmethod
    def of(cls, view: View, mention: str) -> "Review":
        """The review of a mention that the graph has, or that was rejected."""
        if not (place := mention_span(mention)):
            raise GraphError(f"{mention!r} is not a mention's IRI, such as mention:d1_4-9")
        review = cls(view, *place)
        if not review._mention and not review._last:
            raise GraphError(f"{view.folder.path} has no mention {mention}")
        return review

    def accept(self) -> Decision:
        """Keep the types that the span has, or if it was rejected, those that it had."""
        last = self._last
        return self._keep(last.types if last and not self._mention else self._types)

    def reject(self) -> Decision:
        return self._record("rejected", self._last.types if self._last else self._types)

    def retype(self, names: Iterable[str]) -> Decision:
        if not (types := self._known(names)):
            raise GraphError("a mention needs a type; reject it if it is no event")
        return self._keep(types)

    def add(self, name: str) -> Decision:
        """A span that is a mention already gains the type."""
        trigger = self._document.text[slice(*self._span)]
        if trigger != trigger.strip():
            raise GraphError(f"the trigger {trigger!r} begins or ends with white space")
        return self._keep((*self._types, *self._known([name])))

    def undo(self) -> Decision:
        if not self._last:
            raise GraphError("there is no decision on this mention to undo")
        return self._record(None, ())

    @property
    def _types(self) -> list[tuple[str, str]]:
        names = self._mention.types if self._mention else ()
        return [(name, self._batch.types[name]) for name in names]

    def _known(self, names: Iterable[str]) -> list[tuple[str, str]]:
        return [(each.name, each.iri) for each in map(self._view.ontology.mention_type, names)]

    def _keep(self, types: Sequence[tuple[str, str]]) -> Decision:
        """Record that the span has `types`, with a verdict on how they differ from the model's."""
        [(original, _)] = read_documents([self._entry])
        if not (read := mentions_of(original.events).get(self._span)):
            return self._record("added", types)
        same = read.types.keys() == {name for name, _ in types}
        return self._record("accepted" if same else "retyped", types)

    def _record(self, verdict: Verdict | None, types: Sequence[tuple[str, str]]) -> Decision:
        start, end = self._sentence()
        realis = self._mention.merged.realis if self._mention else None
        decision = Decision(
            self._entry.id,
            *self._span,
            verdict,
            tuple(dict.fromkeys(types)),
            realis=realis or (self._last.realis if self._last else None),
            sentence=self._document.text[start:end],
            sentence_start=start,
            time=datetime.now(UTC).isoformat(timespec="milliseconds"),
        )
        self._view.folder.journal.append(self._view.snapshot.copy(), {"decision": asdict(decision)})
        return decision

    def _sentence(self) -> Span:
        """The span's sentence: that of an event in it, or else what the splitter finds."""
        start, end = self._span
        if self._last:
            return self._last.sentence_span
        own = [self._mention.merged] if self._mention else []
        known = [each.sentence for each in (*own, *self._document.events) if each.sentence]
        if found := next((s for s in known if s[0] <= start and end <= s[1]), None):
            return found
        touched = [s for s in split_sentences(self._document.text) if s[0] < end and start < s[1]]
        return min([start, *(s[0] for s in touched)]), max([end, *(s[1] for s in touched)])


def decisions(view: View) -> list[Decision]:
    """The decisions in force, oldest first."""
    entries = [entry for entry in view.entries.values() if entry.decisions]
    texts = (document.text for document, _ in read_documents(entries))
    each = (in_force(entry.decisions, text) for entry, text in zip(entries, texts, strict=True))
    return sorted((found for own in each for found in own.values()), key=lambda found: found.time)


class ReviewedSentences(View):
    """A view whose documents are the sentences with decisions, as records to learn from."""

    def documents(self, entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
        for document, batch, decided in self.reviewed(e for e in entries if e.decisions):
            for span in sorted({decision.sentence_span for decision in decided.values()}):
                record = _sentence_record(document, span, decided)
                record = self.selection.apply(record, batch.types)
                if record.events or record.complete:
                    yield record, batch


def _sentence_record(document: Document, span: Span, decided: dict[Span, Decision]) -> Document:
    """One sentence as a record, with its decided events.

    Only a complete record can teach that a word is no trigger, so a sentence with a rejection is
    marked complete. Its undecided triggers then go without a type, which marks them as unknown.
    """
    start, end = span
    refused = [d for d in decided.values() if d.verdict == "rejected" and d.sentence_span == span]
    complete, names = bool(refused), sorted({name for each in refused for name, _ in each.types})
    events: dict[tuple[int, int, str | None], Event] = {}
    for event in document.events:
        settled = (event.start, event.end) in decided
        if start <= event.start and event.end <= end and (settled or complete):
            name = event.type if settled else None
            # The reviewer has judged the span and the type, and nothing else.
            label = Event(event.id, event.start, event.end, event.trigger, name)
            label = replace(label, arguments=_labelled_arguments(event, span))
            events[event.start, event.end, name] = label.shifted(-start)
    return replace(
        document,
        id=f"{document.id}_{start}-{end}",
        text=document.text[start:end],
        events=tuple(events.values()),
        relations=(),
        complete=complete,
        exhaustive=(),
        metadata={**document.metadata, "rejected": names} if names else document.metadata,
    )


def _labelled_arguments(event: Event, sentence: Span) -> tuple[Argument, ...] | None:
    """The event's arguments, if the user gave them all and the sentence holds them all."""
    start, end = sentence
    arguments = event.arguments or ()
    labels = (x.confidence is None and start <= x.start and x.end <= end for x in arguments)
    return arguments if arguments and all(labels) else None
