"""Draws the training records of a few-shot experiment."""

import logging
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ontokit.corpus import Document, Event, Source, read_corpus, split_sentences
from ontokit.errors import CorpusError
from ontokit.ontology import type_key

log = logging.getLogger(__name__)


def k_shot(*sources: Source, k: int, seed: int = 0) -> list[Document]:
    """Sentences of the records, in which each type labels `k` triggers, or all that it has.

    Any further trigger in those sentences stays marked but loses its type, so that it is evidence
    neither for nor against. Links and arguments stay if they lie within the sentence.
    """
    if k < 1:
        raise CorpusError(f"k must be at least 1, not {k}")
    sentences = [sentence for each in read_corpus(*sources) for sentence in _sentences(each)]
    random.Random(seed).shuffle(sentences)
    totals = Counter(type_key(e.type) for each in sentences for e in each.events if e.type)
    if not totals:
        raise CorpusError("the records have no typed events to draw from")
    if few := sum(total < k for total in totals.values()):
        log.warning("%d of the %d types have fewer than %d triggers", few, len(totals), k)

    # The rarest types choose first. Their sentences bring many of the others' triggers with them.
    sentences.sort(key=lambda each: min(totals[type_key(e.type)] for e in each.events if e.type))
    taken: Counter[str] = Counter()
    drawn = []
    for sentence in sentences:
        typed, surplus = [], []
        for event in sentence.events:
            if event.type and taken[key := type_key(event.type)] < k:
                taken[key] += 1
                typed.append(event)
            else:
                surplus.append(replace(event, type=None))
        if typed:
            events = sorted([*typed, *surplus], key=lambda event: event.start)
            drawn.append(replace(sentence, events=tuple(events)))
    return drawn


def _sentences(document: Document) -> Iterator[Document]:
    """Each sentence that has a typed event, as a record. One that cuts a trigger is left out."""
    for start, end in split_sentences(document.text):
        events = [e for e in document.events if e.start < end and start < e.end]
        if any(e.type for e in events) and all(start <= e.start and e.end <= end for e in events):
            ids = {event.id for event in events}
            yield replace(
                document,
                id=f"{document.id}:{start}",
                text=document.text[start:end],
                events=tuple(_within(event, start, end) for event in events),
                relations=tuple(r for r in document.relations if {r.head, r.tail} <= ids),
                metadata={},
            )


def _within(event: Event, start: int, end: int) -> Event:
    inside = event.arguments and tuple(
        each for each in event.arguments if start <= each.start and each.end <= end
    )
    return replace(event, arguments=inside, sentence=None).shifted(-start)
