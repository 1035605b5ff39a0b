"""Lays our model-made labels, which hold only ids and offsets, over the public corpora."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import networkx as nx

from ontokit.corpus import Document, Event, Relation

HERE = Path(__file__).parent

# A pair that no chain orders is often vague and sometimes only passed over, so few are used.
VAGUE_SHARE = 0.25


def new_type_triggers(corpus: str, documents: Iterable[Document]) -> Iterator[Document]:
    """The documents with only their triggers of the 26 types that MAVEN lacks."""
    spans = defaultdict(dict)
    for name, identifier, start, end, label in _rows(*sorted(HERE.glob("triggers/*.tsv"))):
        if name == corpus:
            spans[identifier][int(start), int(end)] = label
    for document in documents:
        events = [
            replace(_event(document, f"{start}-{end}"), type=label)
            for (start, end), label in spans[document.id].items()
        ]
        yield Document(document.id, document.text, events=tuple(events))


def realis(corpus: str, documents: Iterable[Document]) -> Iterator[Document]:
    """The documents whose realis we labelled. An event that is not listed is actual."""
    rows = {identifier: lists for identifier, *lists in _rows(HERE / "realis" / f"{corpus}.tsv")}
    for document in (each for each in documents if each.id in rows):
        lists = zip(("other", "generic", None), rows[document.id], strict=False)
        values = {event: value for value, events in lists for event in events.split()}
        events = [replace(e, type=None, realis=values.get(e.id, "actual")) for e in document.events]
        yield Document(document.id, document.text, events=tuple(events), complete=False)


def timelines(corpus: str, documents: Iterable[Document]) -> Iterator[Document]:
    """The documents with our order and cause links after their own, which so take precedence."""
    rows = {identifier: rest for identifier, *rest in _rows(HERE / "timelines" / f"{corpus}.tsv")}
    for document in documents:
        if document.id not in rows:
            yield document
            continue
        chains, causes = (
            [part for part in field.split("; ") if part] for field in rows[document.id]
        )
        events = {event.id: event for event in document.events}
        ids = {f"{event.start}-{event.end}": event.id for event in document.events}
        for name in re.findall(r"\d+-\d+", " ".join(chains + causes)):
            if name not in ids:
                events[ids.setdefault(name, name)] = _event(document, name)
        links = [(*cause.split(" > "), "cause") for cause in causes]
        if document.exhaustive:
            # The corpus says which pairs are causal, and we only say which way.
            stated = {frozenset((link.head, link.tail)) for link in document.relations}
            links = [link for link in links if frozenset(link[:2]) in stated]
        links += _order(chains, random.Random(document.id))
        added = [Relation(ids.get(a, a), ids.get(b, b), name) for a, b, name in links]
        if not document.relations:
            # We read only so far, and what follows is not known to be free of causes.
            last = max(events[end].end for link in added for end in (link.head, link.tail))
            events = {name: event for name, event in events.items() if event.end <= last}
        yield replace(
            document,
            events=tuple(events.values()),
            relations=(*document.relations, *added),
            exhaustive=("causal",),
        )


def _order(chains: list[str], chance: random.Random) -> Iterator[tuple[str, str, str]]:
    """A link for the pairs of events in `a < b = c` chains. A tie is a step each way."""
    steps = nx.DiGraph()
    for words in map(str.split, chains):
        for first, sign, second in zip(words[::2], words[1::2], words[2::2], strict=False):
            steps.add_edges_from([(first, second)] + [(second, first)] * (sign == "="))
    later = {event: nx.descendants(steps, event) for event in steps}
    names = {(True, True): "equal", (True, False): "before", (False, True): "after"}
    for first, second in combinations(steps, 2):
        if name := names.get((second in later[first], first in later[second])):
            yield first, second, name
        elif chance.random() < VAGUE_SHARE:
            yield first, second, "none"


def _event(document: Document, span: str) -> Event:
    start, end = map(int, span.split("-"))
    return Event(span, start, end, document.text[start:end])


def _rows(*paths: Path) -> list[list[str]]:
    return [line.split("\t") for path in paths for line in path.read_text("utf-8").splitlines()]
