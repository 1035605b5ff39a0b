"""The links between event types: asserted, entailed by the axioms, or learned from documents."""

from dataclasses import dataclass
from typing import Literal

from pyoxigraph import NamedNode

from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.correlations import Correlations
from ontokit.graph.export.links import links
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import OK
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.counts import Correlation
from ontokit.reasoning.lifting.type_links import type_relations


@dataclass(frozen=True)
class TypeLink:
    """Three IRIs, and for a learned link the counts behind it."""

    head: str
    relation: str
    tail: str
    kind: Literal["asserted", "entailed", "learned"]
    evidence: Correlation | None = None
    truth: float | None = None


def given_links(view: View, inference: Inference) -> list[TypeLink]:
    """The asserted links as they are written, and each other entailed link in canonical form."""
    relations = {iri: iri for iri in type_relations(view.ontology)}
    types = {each.iri for each in view.ontology.classes}
    entailment = Entailment(inference.axioms, relations)
    asserted, entailed = (
        sorted(link for link in links(block, relations) if {link.head, link.tail} <= types)
        for block in (b"".join(view.shared), inference.of_shared())
    )
    new = sorted({*map(entailment.canonical, entailed)} - {*map(entailment.canonical, asserted)})
    return [TypeLink(*x, "asserted") for x in asserted] + [TypeLink(*x, "entailed") for x in new]


def links_of(iri: str, given: list[TypeLink], inference: Inference) -> list[TypeLink]:
    """One type's `given` links, and those to its siblings that the closure does not write out."""
    own = [link for link in given if iri in (link.head, link.tail)]
    relation = OK.coSuper.value
    linked = {iri, *(end for x in own if x.relation == relation for end in (x.head, x.tail))}
    others = {node.value for node in inference.premises.tree.wide.get(NamedNode(iri), ())} - linked
    return own + [TypeLink(min(iri, x), relation, max(iri, x), "entailed") for x in sorted(others)]


def learned_links(view: View) -> tuple[list[TypeLink], bool]:
    """The links as last learned, and whether that was from the graph as it is."""
    if not view.correlated:
        return [], False
    learned = Correlations(view, learn=False)
    found = [TypeLink(*each.link, "learned", each, each.truth) for each in learned.kept]
    return found, learned.current
