"""Labelled documents as the examples of each stage, and the types that share triggers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from ontokit.corpus import Document, mentions_of
from ontokit.nugget.member import BEGINS, INSIDE, OUTSIDE, REALIS, TRIGGER, TYPE, Examples
from ontokit.nugget.tagging import Sentence, Span, locate, words_of

Tagged = Sequence[tuple[Document, list[Sentence]]]


def examples(documents: Tagged, labels: Mapping[str, Sequence[str]]) -> dict[str, Examples]:
    """The examples by stage. Taggers learn only from documents that mark every trigger."""
    found: dict[str, list[tuple[Span, int]]] = {TRIGGER: [], TYPE: [], REALIS: []}
    for document, sentences in documents:
        tags = dict.fromkeys(words_of(sentences) if document.complete else (), OUTSIDE)
        for span, events in locate(sentences, document.events).items():
            for at in range(span.first, span.end) if document.complete else ():
                tags[Span(span.sentence, at, at + 1)] = BEGINS if at == span.first else INSIDE
            for stage in (TYPE, REALIS):
                given = {getattr(event, stage) for event in events}
                found[stage] += [(span, n) for n, name in enumerate(labels[stage]) if name in given]
        found[TRIGGER] += tags.items()
    return {
        stage: Examples([span for span, _ in rows], np.array([n for _, n in rows], dtype=np.int64))
        for stage, rows in found.items()
    }


def combinations(documents: Sequence[Document]) -> dict[str, tuple[str, ...]]:
    """For each trigger that ever has several types, its commonest combination (section 4.4)."""
    counts: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for document in documents:
        for mention in mentions_of(document.events).values():
            if len(mention.types) > 1:
                counts[mention.merged.trigger.lower()][tuple(sorted(mention.types))] += 1
    return {trigger: seen.most_common(1)[0][0] for trigger, seen in counts.items()}
