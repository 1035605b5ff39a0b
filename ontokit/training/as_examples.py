"""The rival of a trained network: the old one, with the same records as its examples.

Examples do better when labels are few. Their fitted heads are only a cache, so a model that uses
them holds the records themselves.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from ontokit.corpus import Document, Event
from ontokit.evaluation.triggers import score_triggers
from ontokit.ontology import Ontology, type_key
from ontokit.population import Populator
from ontokit.population.new_types.examples import MAX_CHARACTERS, labelled_types
from ontokit.population.stored_examples import about

log = logging.getLogger(__name__)

_FEW_EVENTS = 500  # With no dev score to go by, examples are used below this many.
_REVIEW_FIELDS = ("rejected", "rejected_events")


def teaching(records: Sequence[Document]) -> list[Document]:
    """Without the unlabelled text, which teaches no type and so has no place in a model."""
    return [
        each
        for each in records
        if each.events or each.complete or any(name in each.metadata for name in _REVIEW_FIELDS)
    ]


def can_be_examples(records: Sequence[Document]) -> bool:
    return _typed(records) > 0 and sum(len(each.text) for each in records) <= MAX_CHARACTERS


def too_few_to_train(records: Sequence[Document], dev: Sequence[Document]) -> bool:
    if is_few := not _typed(dev) and _typed(records) < _FEW_EVENTS:
        log.info("the types have too few labels to train on, and no dev records to judge by")
    return is_few


def examples_win(
    trained: Path,
    start: Path,
    ontologies: Sequence[Ontology],
    records: Sequence[Document],
    dev: Sequence[Document],
) -> bool:
    """Whether the model `start` with `records` as examples beats the model `trained` on `dev`."""
    ours, theirs = [], []
    for ontology in ontologies:
        gold, examples = about(dev, ontology), about(records, ontology)
        if _typed(gold) and examples:
            keys = {key for each in (*gold, *examples) for key in labelled_types(each)}
            ours.append(_f1(Populator(ontology, trained, links=False), gold, keys))
            rival = Populator(ontology, start, links=False, examples=examples)
            theirs.append(_f1(rival, gold, keys))
    if not ours:
        return False
    scores = fmean(ours), fmean(theirs)
    log.info("F1 of the types on dev: %.1f trained, and %.1f with the records as examples", *scores)
    return scores[1] > scores[0]


def bare(records: Sequence[Document]) -> list[Document]:
    """Only what teaches types: no id, title, date, URL, argument, link or field of the user's."""
    kept = []
    for number, record in enumerate(records, 1):
        events = tuple(
            Event(f"e{n}", each.start, each.end, each.trigger, each.type)
            for n, each in enumerate(record.events, 1)
        )
        review = {name: record.metadata[name] for name in _REVIEW_FIELDS if name in record.metadata}
        labels = Document(f"example-{number}", record.text, events=events, metadata=review)
        kept.append(replace(labels, complete=record.complete))
    return kept


def _typed(records: Sequence[Document]) -> int:
    return sum(bool(event.type) for each in records for event in each.events)


def _f1(populator: Populator, gold: list[Document], keys: set[str]) -> float:
    """Of exact spans and types, among the types that have labels."""
    found = [
        replace(each, events=tuple(e for e in each.events if type_key(e.type or "") in keys))
        for each in populator.read(bare(gold))
    ]
    return score_triggers(gold, found).classification.f1
