"""Runs a model on labelled documents, or reads its predictions, and scores the result."""

import logging
from collections.abc import Callable, Set
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ontokit.corpus import Document, Event, Source, read_corpus
from ontokit.corpus.formats.tbf import has_bare_token_ids, own_name, read_nuggets
from ontokit.errors import CorpusError
from ontokit.evaluation.details import with_clusters, with_details
from ontokit.evaluation.nuggets import as_nuggets, compare, on_gold_spans, renamed, tbf_path
from ontokit.evaluation.scores import ScoreReport
from ontokit.evaluation.tac import TacReport
from ontokit.evaluation.triggers import score_triggers
from ontokit.ontology import Ontology, type_key
from ontokit.ontology.event_types import by_key

log = logging.getLogger(__name__)


def evaluate(
    gold: Source,
    *,
    ontology: Ontology | str | Path | None = None,
    model: str | Path | None = None,
    examples: Source | None = None,
    predictions: Source | None = None,
    given_triggers: bool = False,
    tac: bool = False,
) -> ScoreReport | TacReport:
    """Score `model`, or else what is in `predictions`.

    With `given_triggers` only the gold's triggers are scored, and a model is told where they are.
    Events whose type the ontology lacks are left out. With `tac`, or for a TBF file, the scores
    are the four of the TAC KBP event nugget task.
    """
    if predictions is not None and (model or examples is not None):
        raise CorpusError("predictions are scored as they are, with no model or examples")
    if isinstance(ontology, str | Path):
        ontology = Ontology.load(ontology)
    gold_file, system_file = tbf_path(gold), tbf_path(predictions)
    # TBF holds no text, and only a model needs any.
    truth = [] if gold_file and predictions is not None else list(read_corpus(gold))
    in_tokens = any(has_bare_token_ids(each) for each in (gold_file, system_file) if each)
    wanted = read_nuggets(gold_file, in_tokens) if gold_file else as_nuggets(truth)
    if not (types := [nugget.type for own in wanted.values() for nugget in own]):
        raise CorpusError("the gold records have no events to score against")

    if predictions is None:
        from ontokit.evaluation.contamination import warn_of_known_types
        from ontokit.population import Populator
        from ontokit.population.extractor import Extractor

        populator = Populator(ontology, model, examples=examples)
        ontology = populator.ontology
        if examples and isinstance(detector := populator.detector, Extractor):
            warn_of_known_types(detector.backend.config, truth, "the examples")
    if ontology:
        _report_unknown(types, ontology)
        truth = _within(truth, ontology)
    if predictions is None:
        if given_triggers:
            reading = populator.annotate(map(_only_triggers, truth))
        else:
            reading = populator.read(truth)
        guesses = list(tqdm(reading, "evaluating", len(truth), False, disable=None, delay=1))
    else:
        guesses = [] if system_file else _read_predictions(predictions, truth)
    found = read_nuggets(system_file, in_tokens) if system_file else as_nuggets(guesses)
    _report_missing(wanted.keys(), found.keys())

    if tac or gold_file or system_file:
        if ontology:
            wanted, found = (renamed(side, _namer(ontology)) for side in (wanted, found))
        if given_triggers and predictions is not None:
            found = on_gold_spans(wanted, found)
        return compare(wanted, found, [each.id for each in truth if not each.complete])
    from ontokit.evaluation.links import score_links

    by_id = {each.id: each for each in (_within(guesses, ontology) if ontology else guesses)}
    guesses = [by_id.get(each.id) or Document(each.id, each.text) for each in truth]
    if predictions is None and any(event.cluster for each in truth for event in each.events):
        guesses = with_clusters(guesses)
    links = score_links(truth, guesses, ontology or Ontology.load())
    if given_triggers:  # Whatever is predicted on other words is then not counted.
        truth = [replace(each, complete=False) for each in truth]
    report = replace(score_triggers(truth, guesses), links=links)
    return with_details(report, truth, guesses, ontology)


def _only_triggers(document: Document) -> Document:
    """The document with one bare event on each span, so that no label is given away."""
    spans = dict.fromkeys((each.start, each.end, each.trigger) for each in document.events)
    events = tuple(Event(f"e{number}", *span) for number, span in enumerate(spans, 1))
    return replace(document, events=events, relations=())


def _read_predictions(predictions: Source, truth: list[Document]) -> list[Document]:
    texts = {document.id: document.text for document in truth}

    def check(document: Document) -> Document:
        if texts.get(document.id, document.text) != document.text:
            raise CorpusError(f"the text of {document.id!r} is not the gold's")
        return document

    return list(read_corpus(predictions, check=check))


def _report_missing(gold: Set[str], predicted: Set[str]) -> None:
    if not gold & predicted:
        raise CorpusError("no predicted record has the id of a gold one")
    if missing := len(gold - predicted):
        log.warning("%d gold documents have no prediction, so their events are missed", missing)


def _report_unknown(types: list[str | None], ontology: Ontology) -> None:
    name = _namer(ontology)
    if (unknown := sum(bool(each and not name(each)) for each in types)) == len(types):
        raise CorpusError(f"no event has a type of {ontology.name}; name another with --ontology")
    if unknown:
        log.warning("%d events are left out: %s lacks their types", unknown, ontology.name)


def _namer(ontology: Ontology) -> Callable[[str], str | None]:
    """Gives the ontology's name for a label, if it has one."""
    names = {type_key(each.tac_name): each.name for each in ontology.types if each.tac_name}
    names |= by_key(each.name for each in ontology.types)
    return lambda label: names.get(type_key(label)) or names.get(type_key(own_name(label)))


def _within(documents: list[Document], ontology: Ontology) -> list[Document]:
    name, kept = _namer(ontology), []
    for document in documents:
        events = {
            each.id: replace(each, type=each.type and name(each.type))
            for each in document.events
            if not each.type or name(each.type)
        }
        links = tuple(r for r in document.relations if r.head in events and r.tail in events)
        kept.append(replace(document, events=tuple(events.values()), relations=links))
    return kept
