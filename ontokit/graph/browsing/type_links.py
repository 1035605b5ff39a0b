"""The links between event types: asserted, entailed by the axioms, or learned from documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ontokit.graph.correlations import Correlations
from ontokit.graph.inference import Inference
from ontokit.graph.network import links
from ontokit.graph.view import View
from ontokit.reasoning.lifting import Correlation
from ontokit.reasoning.type_links import Link, type_relations
from ontokit.reasoning.wording import Wording


@dataclass(frozen=True)
class TypeLink:
    """Three IRIs, and for a learned link the counts behind it."""

    head: str
    relation: str
    tail: str
    kind: Literal["asserted", "entailed", "learned"]
    evidence: Correlation | None = None
    truth: float | None = None


def links_in(block: bytes, relations: Iterable[str]) -> list[Link]:
    """The triples of some N-Triples that have one of `relations`."""
    return [Link(*link) for link in links(block, {iri: iri for iri in relations})]


def given_links(view: View, inference: Inference) -> list[TypeLink]:
    """The asserted links as they are written, and each other entailed link in one wording."""
    relations = type_relations(view.ontology)
    types = {each.iri for each in view.ontology.classes}
    wording = Wording(inference.axioms, relations)
    asserted, entailed = (
        sorted(link for link in links_in(block, relations) if {link.head, link.tail} <= types)
        for block in (b"".join(view.shared), inference.of_shared())
    )
    new = sorted({*map(wording.standard, entailed)} - {*map(wording.standard, asserted)})
    return [TypeLink(*x, "asserted") for x in asserted] + [TypeLink(*x, "entailed") for x in new]


def learned_links(view: View) -> tuple[list[TypeLink], bool]:
    """The links as last learned, and whether that was from the graph as it is."""
    if not view.correlated:
        return [], False
    learned = Correlations(view, learn=False)
    return [
        TypeLink(*each.link, "learned", each, each.truth) for each in learned.kept
    ], learned.current
