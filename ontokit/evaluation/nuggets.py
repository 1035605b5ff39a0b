"""Converts gold and system events, from TBF or from records, to nuggets and compares them."""

import logging
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path

from ontokit.corpus import Corpus, Document, Source
from ontokit.corpus.formats.tbf import Nugget, own_name
from ontokit.corpus.names import suffix
from ontokit.errors import CorpusError
from ontokit.evaluation.tac import Nuggets, TacReport, dice, label_key, score_nuggets
from ontokit.ontology.event_types import without_supertype

log = logging.getLogger(__name__)


def tbf_path(source: Source | None) -> Path | None:
    """The file of `source`, if that is TBF."""
    corpus = source if isinstance(source, Corpus) else Corpus(() if source is None else source)
    if corpus.path and (corpus.format or suffix(corpus.path)[1:]) == "tbf":
        return corpus.path
    return None


def as_nuggets(documents: Iterable[Document]) -> Nuggets:
    """The events of `documents`. A type written `Super.Sub` goes by its own name."""
    return {
        document.id: [
            Nugget(
                ((each.start, each.end),), each.type and without_supertype(each.type), each.realis
            )
            for each in document.events
        ]
        for document in documents
    }


def renamed(nuggets: Nuggets, name: Callable[[str], str | None]) -> Nuggets:
    """The nuggets with other names for their types. One whose type gets none is left out."""
    return {
        document: [
            replace(each, type=each.type and name(each.type))
            for each in own
            if not each.type or name(each.type)
        ]
        for document, own in nuggets.items()
    }


def on_gold_spans(gold: Nuggets, system: Nuggets) -> Nuggets:
    """The system's nuggets that have exactly the span of a gold one."""
    _check_units(gold, system)
    spans = {(name, each.parts) for name, own in gold.items() for each in own}
    return {
        name: [each for each in own if (name, each.parts) in spans] for name, own in system.items()
    }


def compare(gold: Nuggets, system: Nuggets, partial: Collection[str] = ()) -> TacReport:
    """In the `partial` documents, a nugget that meets no gold one is no mistake."""
    _check_units(gold, system)
    if lost := sum(len(system.get(name, ())) for name in gold if not gold[name]):
        log.warning("%d predictions are not scored, as their documents have no gold event", lost)
    if not _types(gold) & _types(system):
        # One side says `Conflict_Attack` where the other says `Attack`.
        gold, system = renamed(gold, own_name), renamed(system, own_name)
    system = dict(system)
    for name in system.keys() & partial:
        system[name] = [each for each in system[name] if any(dice(each, g) for g in gold[name])]
    return score_nuggets(gold, system)


def _check_units(gold: Nuggets, system: Nuggets) -> None:
    if len({each.in_tokens for each in (*_all(gold), *_all(system))}) > 1:
        raise CorpusError("some spans are token ids and some are offsets; they cannot be compared")


def _all(nuggets: Nuggets) -> Iterable[Nugget]:
    return (each for own in nuggets.values() for each in own)


def _types(nuggets: Nuggets) -> set[str]:
    return {label_key(each.type) for each in _all(nuggets) if each.type}
