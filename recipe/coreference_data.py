"""The labelled pairs of mentions that the scorer of coreference learns from."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from markup import unmarked

from ontokit.coreference import Key, summarise
from ontokit.coreference.batch import Batch
from ontokit.coreference.features import Features
from ontokit.coreference.grouping import batches
from ontokit.coreference.stories import stories
from ontokit.coreference.summaries import sentences_of
from ontokit.coreference.words import Floats
from ontokit.corpus import Document, Event, Span, read_corpus

ALIKE = Path(__file__).with_name("alike")
_DAYS = ("2020-01-01", "2020-01-01", "2020-01-02")

# A labelled mention's sample and its cluster. Nothing is known of two from different samples.
Labels = dict[Key, tuple[int, str]]
Labelled = tuple[list[Document], Labels]


class Pairs(NamedTuple):
    """Labelled pairs of mentions."""

    features: dict[str, Floats]
    same: np.ndarray  # whether each is of one event
    weights: Floats

    def where(self, kept: np.ndarray) -> "Pairs":
        features = {name: own[kept] for name, own in self.features.items()}
        return Pairs(features, self.same[kept], self.weights[kept])

    @classmethod
    def joined(cls, parts: list["Pairs"]) -> "Pairs":
        features, same, weights = zip(*parts, strict=True)
        columns = {name: np.concatenate([each[name] for each in features]) for name in features[0]}
        return cls(columns, np.concatenate(same), np.concatenate(weights))


def public(data: Path, name: str) -> Labelled:
    documents = list(read_corpus(data / f"{name}.jsonl.gz"))
    return documents, {(d.id, e.start, e.end): (0, e.cluster) for d in documents for e in d.events}


def labels_of_found(found: list[Document], labels: Labels) -> Labels:
    """A trigger that the model found has the label of the first one that it overlaps."""
    spans = _spans(labels)
    return {
        (d.id, e.start, e.end): labels[d.id, start, end]
        for d in found
        for e in d.events
        for start, end in reversed(spans[d.id])
        if start < e.end and e.start < end
    }


def with_triggers(documents: list[Document], labels: Labels) -> list[Document]:
    """The documents with the labelled triggers alone."""
    spans, found = _spans(labels), []
    for each in documents:
        events = tuple(Event(f"e{a}-{b}", a, b, each.text[a:b]) for a, b in spans[each.id])
        found.append(replace(each, events=events, relations=(), metadata={}))
    return found


def _spans(labels: Labels) -> dict[str, list[Span]]:
    spans = defaultdict(list)
    for name, start, end in sorted(labels):
        spans[name].append((start, end))
    return spans


def alike(data: Path, corpus: str, split: str) -> Labelled:
    """Our own labels, with all the documents of their days, among which they are to be grouped.

    Public corpora have no short dated items, most of which only look as if they were one event,
    and they label only a few sentences of an article.
    """
    labels = {}
    for sample, line in enumerate((ALIKE / f"{split}.tsv").read_text().splitlines()):
        source, *columns = line.split("\t")
        for name, *mentions in map(str.split, columns if source == corpus else ()):
            for mention in mentions:
                start, end, cluster = mention.replace("-", ":").split(":")
                labels[name, int(start), int(end)] = sample, f"{sample} {cluster}"
    documents = list(read_corpus(data / corpus / "train.jsonl.gz"))
    names = {name for name, _, _ in labels}
    dates = {each.date for each in documents if each.id in names}
    return [each for each in documents if each.date in dates], labels


def written(file: str) -> Labelled:
    """Invented stories of many kinds, each as several outlets would tell it."""
    documents, labels = [], {}
    _, *samples = (ALIKE / f"{file}.txt").read_text("utf-8").split("\n\n")
    for sample, lines in enumerate(samples):
        for line in lines.splitlines():
            date, *parts = line.split("\t")
            name, (text, events) = (
                f"{file}-{len(documents)}",
                unmarked("\n".join(parts), "cluster"),
            )
            documents.append(Document(name, text, date))
            for each in events:
                cluster = f"{name} {each.start}" if each.cluster == "-" else each.cluster
                labels[name, each.start, each.end] = sample, f"{sample} {cluster}"
    return documents, labels


def in_every_form(read: list[Document], labels: Labels) -> Iterator[Pairs]:
    """Users' corpora may lack arguments, have short items, or have few reports of each event."""
    chance = random.Random(0)
    items, of_items = _sentences(read, labels)
    yield from labelled_pairs(items[1::2], of_items)
    yield from labelled_pairs(*as_feed(read, labels))
    few = [chance.sample(read, len(read) // 4) for _ in range(3)]
    for documents in read, with_triggers(read, labels), *few:
        yield from labelled_pairs(documents, labels)


def labelled_pairs(documents: list[Document], labels: Labels) -> Iterator[Pairs]:
    for some in batches(stories(list(map(summarise, documents)))):
        batch = Batch(some, {})
        features = Features(batch)
        first, second = features.first, features.second
        samples, names = zip(*(labels.get(key, (-1, "")) for key in batch.keys), strict=True)
        samples = np.array(samples)
        _, clusters, sizes = np.unique(names, return_inverse=True, return_counts=True)
        known = (samples[first] == samples[second]) & (samples[first] >= 0)
        # A large cluster has far more pairs than it has say in the scores.
        weights = (sizes[clusters[first]] * sizes[clusters[second]]) ** -0.125
        same = clusters[first] == clusters[second]
        for part, values in features:
            columns = {name: own.astype(np.float32) for name, own in values.items()}
            yield Pairs(columns, same[part], weights[part]).where(known[part])


def as_feed(documents: list[Document], labels: Labels) -> Labelled:
    """Every other labelled sentence, as a short dated item."""
    items, moved = _sentences(documents, labels)
    names = {each.id for each in items[::2]}
    return _dated(items[::2]), {key: own for key, own in moved.items() if key[0] in names}


def _dated(items: list[Document]) -> list[Document]:
    """Undated items as if many outlets had sent them over two days.

    Our own items are from one portal, which seldom tells of an event twice in a day.
    """
    chance, found = random.Random(0), []
    for item in items:
        if not item.date:
            events = tuple(replace(each, time=None, time_basis=None) for each in item.events)
            item = replace(item, date=chance.choice(_DAYS), events=events)
        found.append(item)
    return found


def _sentences(documents: list[Document], labels: Labels) -> Labelled:
    """Each labelled sentence as an item of its own."""
    items, moved = [], {}
    for document in documents:
        events = sorted(document.events, key=lambda each: each.start)
        located = zip(events, sentences_of(document.text, events), strict=True)
        for (start, end), pairs in groupby(located, lambda each: each[1]):
            name = f"{document.id} {start} {end}"
            own = tuple(replace(each.shifted(-start), sentence=None) for each, _ in pairs)
            items.append(Document(name, document.text[start:end], document.date, events=own))
            for each in own:
                key = document.id, each.start + start, each.end + start
                moved[name, each.start, each.end] = labels[key]
    return items, moved
