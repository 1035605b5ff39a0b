"""Lays our model-made news labels over the corpora, and compares two labellings.

A row of a .tsv file is one sentence: corpus, document id, field (title or text), span in that
field, and then a cell for each event. Spans in a cell count from the start of the sentence:

    7-13 Die Killing actual agent=0-6 patient=14-23

A row of written*.tsv has one of our own model-written sentences in place of the first four cells.
The types are those of `news` and `ontoevent`, with `-` for none. In predicates-*.tsv, a cell has
only a span and its roles.
Agreement on the test set: python recipe/news/labels.py ../shared
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

from ontokit.corpus import Argument, Document, Event, Relation, read_corpus
from ontokit.corpus.records import PATIENT
from ontokit.evaluation.roles import fits, overlap

HERE = Path(__file__).parent

ONTOLOGIES = ("news", "ontoevent")
_CLAUSE = re.compile(r"(?:(?![,;:.!?](?:\W|$)|[\"”]).)*")  # as far as the next mark


@dataclass(frozen=True)
class Labelled:
    """One sentence. `roles` are by event id, which is the trigger's span in either ontology."""

    document: Document
    roles: dict[str, tuple[Argument, ...]]
    headline: bool


def read(data: Path, labels: str | Path, ontology: str) -> list[Labelled]:
    """`labels` is a file, or the name of one in this folder without its ending."""
    path = labels if isinstance(labels, Path) else HERE / f"{labels}.tsv"
    column = ONTOLOGIES.index(ontology)
    rows = [row.split("\t") for row in path.read_text("utf-8").splitlines()]
    if path.stem.startswith("written"):
        texts = (Document(f"{path.stem}/{number}", row[0]) for number, row in enumerate(rows, 1))
        return [_labelled(text, row[1:], column) for text, row in zip(texts, rows, strict=True)]
    return [_labelled(_sentence(data, *row[:4]), row[4:], column) for row in rows]


def documents(data: Path, labels: str | Path, ontology: str) -> list[Document]:
    return [sentence.document for sentence in read(data, labels, ontology)]


def predicates(data: Path, split: str) -> list[Document]:
    """Sentences with the roles of all their verbs and event nouns.

    What is said or wanted is the patient if there is no other. Only its first words are labelled.
    """
    documents = []
    for row in (HERE / f"predicates-{split}.tsv").read_text("utf-8").splitlines():
        cells = row.split("\t")
        sentence = _sentence(data, *cells[:4])
        events = tuple(_predicate(sentence.text, *cell.split()) for cell in cells[4:])
        documents.append(replace(sentence, events=events))
    return documents


def _predicate(text: str, trigger: str, *cells: str) -> Event:
    arguments = _arguments(cells)
    own = [each for each in arguments if each.role != "content"]
    if not any(each.role == PATIENT for each in own):
        clauses = (each for each in arguments if each.role == "content")
        own += (Argument(PATIENT, c.start, _CLAUSE.match(text, c.end).end()) for c in clauses)
    start, end = _span(trigger)
    return Event(trigger, start, end, text[start:end], arguments=tuple(own))


def causes(split: str) -> dict[str, tuple[Relation, ...]]:
    """By sentence. A row is its id, and then a cell such as `7-15>29-35` for each cause."""
    rows = (
        row.split("\t") for row in (HERE / f"causes-{split}.tsv").read_text("utf-8").splitlines()
    )
    return {
        name: tuple(Relation(*cell.split(">"), "cause") for cell in cells) for name, *cells in rows
    }


def agreement(first: Iterable[Labelled], second: Iterable[Labelled]) -> dict[str, float]:
    """Scores from 0 to 1 over the sentences of `first`, all of which `second` must have.

    `spans` is F1 on overlapping triggers, and `types` also asks for the same type. Among the
    events that match so, `realis` is the share that agree and `roles` is F1 on their role slots.
    """
    others = {sentence.document.id: sentence for sentence in second}
    counts: Counter[str] = Counter()
    for one in first:
        other = others[one.document.id]
        counts["events"] += len(one.document.events) + len(other.document.events)
        counts["spans"] += len(list(_matches(one, other, typed=False)))
        for ours, theirs in _matches(one, other, typed=True):
            counts["types"] += 1
            counts["realis"] += ours.realis == theirs.realis
            roles = one.roles[ours.id], other.roles[theirs.id]
            counts["slots"] += sum(len({each.role for each in own}) for own in roles)
            counts["roles"] += len(_shared_slots(one.document.text, *roles))
    return {
        "spans": 2 * counts["spans"] / max(counts["events"], 1),
        "types": 2 * counts["types"] / max(counts["events"], 1),
        "realis": counts["realis"] / max(counts["types"], 1),
        "roles": 2 * counts["roles"] / max(counts["slots"], 1),
    }


def _matches(one: Labelled, other: Labelled, typed: bool) -> Iterator[tuple[Event, Event]]:
    free = list(other.document.events)
    for ours in one.document.events:
        for theirs in free:
            if overlap(ours, theirs) and (not typed or ours.type == theirs.type):
                free.remove(theirs)
                yield ours, theirs
                break


def _shared_slots(text: str, ours: Iterable[Argument], theirs: Iterable[Argument]) -> set[str]:
    """Neither labelling is the gold, so each span must fit the other."""
    pairs = ((a, b) for a, b in product(ours, theirs) if a.role == b.role)
    return {a.role for a, b in pairs if fits(text, a, b) and fits(text, b, a)}


def _sentence(data: Path, corpus: str, identifier: str, field: str, span: str) -> Document:
    source = _corpus(data, corpus)[identifier]
    text = getattr(source, field)[slice(*_span(span))]
    return Document(f"{corpus}/{identifier}/{field}/{span}", text, source.date)


def _labelled(sentence: Document, cells: list[str], column: int) -> Labelled:
    text = sentence.text
    events, roles = [], {}
    for cell in cells:
        trigger, news, ontoevent, realis, *arguments = cell.split()
        if (label := (news, ontoevent)[column]) != "-":
            start, end = _span(trigger)
            events.append(Event(trigger, start, end, text[start:end], label, realis))
            roles[trigger] = _arguments(arguments)
    return Labelled(replace(sentence, events=tuple(events)), roles, "/title/" in sentence.id)


def _arguments(cells: Iterable[str]) -> tuple[Argument, ...]:
    named = (cell.split("=") for cell in cells)
    return tuple(Argument(name, *_span(where)) for name, where in named)


def _span(span: str) -> tuple[int, int]:
    start, end = span.split("-")
    return int(start), int(end)


@cache
def _corpus(data: Path, name: str) -> dict[str, Document]:
    """`name` is a corpus and its split, such as lgl/dev, or a corpus for its training split."""
    corpus, _, split = name.partition("/")
    path = data / corpus / f"{split or 'train'}.jsonl.gz"
    return {document.id: document for document in read_corpus(path)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the agreement on the test set.")
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    data = parser.parse_args().shared / "data"
    for ontology in ONTOLOGIES:
        scores = agreement(read(data, "test", ontology), read(data, "test-second", ontology))
        print(ontology, *(f"{name} {100 * score:.1f}" for name, score in scores.items()), sep="\t")


if __name__ == "__main__":
    main()
