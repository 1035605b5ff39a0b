"""Scores predicted links, after closure, between the triggers that were found."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from pyoxigraph import NamedNode, Triple

from ontokit.corpus import Document, Event, Span
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.evaluation.scores import Score
from ontokit.ontology import Ontology
from ontokit.reasoning import Closure
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.type_links import Link


def score_links(
    gold: Sequence[Document], predicted: Sequence[Document], ontology: Ontology
) -> dict[str, Score]:
    """A score for each relation that the gold uses, with its inverse, and one for `all`.

    A link counts only where the labels decide it.
    """
    entailment = Entailment.by_name(ontology)
    used = {link.type for document in gold for link in document.relations}
    used &= ontology.relations.keys()
    names = sorted({entailment.canonical(Link("a", name, "b")).relation for name in used})
    atoms = [(name, True) for name in names]
    atoms += [(name, False) for name in names if name not in entailment.symmetric]
    labels = LinkLabels(
        entailment, [(name, way) for name in ontology.relations for way in (True, False)]
    )
    counts: Counter[tuple[str, str]] = Counter()
    for truth, guess in zip(gold, predicted, strict=True) if names else ():
        links = _closed(guess, ontology)
        found = {_span(event) for event in guess.events}
        events = {_span(event): event for event in truth.events if _span(event) in found}
        spans = {event.id: _span(event) for event in truth.events}
        ends = [(spans[link.head], spans[link.tail]) for link in truth.relations]
        ends += [(head, tail) for head, _, tail in links]
        pairs = sorted({(min(e), max(e)) for e in ends if e[0] != e[1] and set(e) <= events.keys()})
        numbers = {span: number for number, span in enumerate(events)}
        numbered = np.array([[numbers[a], numbers[b]] for a, b in pairs], dtype=np.int64)
        true, false = labels.truth(labels.allowed(truth, list(events.values()), numbered), atoms)
        for row, (a, b) in enumerate(pairs):
            for column, (name, forward) in enumerate(atoms):
                said = ((a, name, b) if forward else (b, name, a)) in links
                for key in (name, "all"):
                    counts[key, "right"] += bool(said and true[row, column])
                    counts[key, "gold"] += bool(true[row, column])
                    counts[key, "found"] += bool(said and (true[row, column] or false[row, column]))
    return {
        name: Score.of(counts[name, "right"], counts[name, "gold"], counts[name, "found"])
        for name in ([*names, "all"] if len(names) > 1 else names)
    }


def _closed(document: Document, ontology: Ontology) -> set[tuple[Span, str, Span]]:
    nodes = {event.id: NamedNode(f"urn:x:{event.start}-{event.end}") for event in document.events}
    spans: dict[object, Span] = {nodes[event.id]: _span(event) for event in document.events}
    names = {iri: name for name, iri in ontology.relations.items()}
    stated = [
        Triple(nodes[link.head], NamedNode(ontology.relations[link.type]), nodes[link.tail])
        for link in document.relations
        if link.type in ontology.relations
    ]
    return {
        (spans[triple.subject], names[triple.predicate.value], spans[triple.object])
        for triple in ([*stated, *Closure(stated, ontology.axioms)] if stated else [])
        if triple.predicate.value in names and triple.subject in spans and triple.object in spans
    }


def _span(event: Event) -> Span:
    return event.start, event.end
