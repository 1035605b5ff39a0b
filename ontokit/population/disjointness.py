"""Keeps a reading from contradicting the ontology: of findings that clash, the weakest goes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Triple

from ontokit.corpus import Argument, Document, Event, Relation
from ontokit.graph.rdf.iris import ARGUMENT, MENTION, span_iri
from ontokit.ontology import Ontology
from ontokit.ontology.axiom_triples import AXIOM_PREDICATES, AXIOM_TYPES
from ontokit.ontology.class_axioms import Complement
from ontokit.ontology.constraints import (
    Asymmetric,
    DisjointClasses,
    DisjointProperties,
    Irreflexive,
)
from ontokit.ontology.digest import digest_triples
from ontokit.ontology.vocabulary import OK, RDF
from ontokit.reasoning import Closure, Contradiction

_Exclusion = DisjointClasses | Complement | DisjointProperties | Asymmetric | Irreflexive


class _Finding(NamedTuple):
    """An event, a link, or an argument with the id of its event."""

    item: Event | Relation | Argument
    event: str | None = None

    @property
    def strength(self) -> tuple[bool, float]:
        """Any link or argument gives way to an event, which would take its own with it."""
        return isinstance(self.item, Event), self.item.confidence or 0


def rules_anything_out(ontology: Ontology) -> bool:
    """Whether the ontology has an axiom that calls for this stage."""
    return any(isinstance(axiom, _Exclusion) for axiom in ontology.axioms)


class Disjointness:
    """A stage that closes each document, and drops a premise of each contradiction's proof.

    A label, which has no confidence, is never dropped.
    """

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        logical = (
            triple
            for triple in ontology.triples
            if triple.predicate in AXIOM_PREDICATES or triple.object in AXIOM_TYPES
        )
        self.id = f"disjointness-1-{digest_triples(logical)[:12]}"

    def apply(self, document: Document) -> Document:
        while document.events:
            findings: dict[object, list[_Finding]] = defaultdict(list)
            stated = dict.fromkeys(self._facts(document))
            for triple, finding in self._findings(document):
                stated[triple] = None
                findings[tuple(triple)].append(finding)
            closure = Closure(stated, self._ontology.axioms)
            clashes = [_guesses(each, findings) for each in closure.proved_contradictions()]
            dropped: set[_Finding] = set()
            # The strongest clash goes first: what it drops may settle weaker ones.
            for clash in sorted(filter(None, clashes), key=lambda x: x[0].strength, reverse=True):
                if dropped.isdisjoint(clash):
                    dropped.add(clash[0])
            if not dropped:
                break
            document = _without(document, dropped)
        return document

    def _findings(self, document: Document) -> Iterator[tuple[Triple, _Finding]]:
        ontology = self._ontology
        mentions = {event.id: _node(MENTION, event) for event in document.events}
        for event in document.events:
            iri = ontology.type(event.type).iri if event.type else None
            if iri:
                yield Triple(mentions[event.id], RDF.type, NamedNode(iri)), _Finding(event)
            for each in event.arguments or ():
                if role := ontology.roles.narrowest(each.role, iri):
                    triple = Triple(mentions[event.id], NamedNode(role.iri), _node(ARGUMENT, each))
                    yield triple, _Finding(each, event.id)
        for link in document.relations:
            if iri := ontology.relations.get(link.type):
                triple = Triple(mentions[link.head], NamedNode(iri), mentions[link.tail])
                yield triple, _Finding(link)

    def _facts(self, document: Document) -> Iterator[Triple]:
        """What else a definition may read. It stays as long as its event or argument does."""
        for event in document.events:
            yield Triple(_node(MENTION, event), RDF.type, OK.EventMention)
            if event.realis:
                yield Triple(_node(MENTION, event), OK.realis, Literal(event.realis))
            for each in event.arguments or ():
                if each.count is not None:
                    yield Triple(_node(ARGUMENT, each), OK.count, Literal(each.count))


def _node(namespace: str, span: Event | Argument) -> NamedNode:
    return NamedNode(span_iri(namespace, "", span.start, span.end))


def _guesses(found: Contradiction, findings: dict[object, list[_Finding]]) -> list[_Finding]:
    """What a model guessed among the premises of a contradiction, weakest first."""
    steps = found.proof.steps() if found.proof else ()
    premises = (each for _, step in steps for each in findings.get(step.statement, ()))
    guesses = (each for each in premises if each.item.confidence is not None)
    return sorted(guesses, key=lambda each: each.strength)


def _without(document: Document, dropped: set[_Finding]) -> Document:
    """A dropped event's links pass to another on its span, if there is one."""
    events = [
        replace(event, arguments=tuple(x for x in event.arguments if (x, event.id) not in dropped))
        if event.arguments
        else event
        for event in document.events
        if _Finding(event) not in dropped
    ]
    on_span = {(event.start, event.end): event.id for event in reversed(events)}
    heirs = {event.id: on_span.get((event.start, event.end)) for event in document.events}
    heirs |= {event.id: event.id for event in events}
    relations = tuple(
        replace(link, head=head, tail=tail)
        for link in document.relations
        if _Finding(link) not in dropped
        and (head := heirs[link.head])
        and (tail := heirs[link.tail])
    )
    return replace(document, events=tuple(events), relations=relations)
