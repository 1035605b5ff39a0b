"""Runs a model on labelled documents, or reads its predictions, and scores the result."""

import logging
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ontokit.corpus import Document, Source, read_corpus
from ontokit.errors import CorpusError
from ontokit.evaluation.links import score_links
from ontokit.evaluation.scores import Report
from ontokit.evaluation.triggers import score_triggers
from ontokit.ontology import Ontology, type_key
from ontokit.population import Populator

log = logging.getLogger(__name__)


def evaluate(
    gold: Source,
    *,
    ontology: Ontology | str | Path | None = None,
    model: str | Path | None = None,
    predictions: Source | None = None,
    given_triggers: bool = False,
) -> Report:
    """Score `model`, from raw text unless `given_triggers`, or else the records in `predictions`.

    Events whose type the ontology lacks are left out.
    """
    truth = list(read_corpus(gold))
    if not any(document.events for document in truth):
        raise CorpusError("the gold records have no events to score against")
    if predictions is None:
        populator = Populator(ontology, model)
        ontology = populator.ontology
        truth = _within(truth, ontology)
        reading = populator.annotate(truth) if given_triggers else populator.read(truth)
        guesses = list(tqdm(reading, "evaluating", len(truth), False, disable=None, delay=1))
    else:
        if model or given_triggers:
            raise CorpusError("predictions are scored as they are, with no model or given triggers")
        guesses = _aligned(truth, predictions)
        if ontology is None:
            ontology = Ontology.load()
        else:
            ontology = ontology if isinstance(ontology, Ontology) else Ontology.load(ontology)
            truth, guesses = _within(truth, ontology), _within(guesses, ontology)
    return replace(score_triggers(truth, guesses), links=score_links(truth, guesses, ontology))


def _aligned(truth: list[Document], predictions: Source) -> list[Document]:
    texts = {document.id: document.text for document in truth}

    def check(document: Document) -> Document:
        if texts.get(document.id, document.text) != document.text:
            raise CorpusError(f"the text of {document.id!r} is not the gold's")
        return document

    given = {document.id: document for document in read_corpus(predictions, check=check)}
    if not given.keys() & texts.keys():
        raise CorpusError("no predicted record has the id of a gold one")
    if missing := len(texts.keys() - given.keys()):
        log.warning("%d gold documents have no prediction, so their events are missed", missing)
    return [given.get(document.id) or Document(document.id, document.text) for document in truth]


def _within(documents: list[Document], ontology: Ontology) -> list[Document]:
    keys = {type_key(each.name) for each in ontology.types}
    kept = []
    for document in documents:
        events = {e.id: e for e in document.events if not e.type or type_key(e.type) in keys}
        links = tuple(r for r in document.relations if r.head in events and r.tail in events)
        kept.append(replace(document, events=tuple(events.values()), relations=links))
    before, after = (sum(len(each.events) for each in side) for side in (documents, kept))
    if before and not after:
        raise CorpusError(f"no event has a type of {ontology.name}; name another with --ontology")
    if after < before:
        log.warning("%d events are left out: %s lacks their types", before - after, ontology.name)
    return kept
