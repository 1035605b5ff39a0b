"""Turns axioms into rules, each named as in section 4.3 of "OWL 2 Profiles" (the RL rules)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pyoxigraph import Triple

from ontokit.ontology.axioms import (
    AXIOM_TERMS,
    Axiom,
    Domain,
    EquivalentClass,
    EquivalentProperty,
    Inverse,
    Node,
    PropertyChain,
    Range,
    SubClass,
    SubProperty,
    Symmetric,
    Transitive,
)
from ontokit.ontology.vocabulary import OWL, RDF, RDFS

LIMIT = 50_000_000  # Triples that a closure may add, unless the user allows more.


class Step(NamedTuple):
    """One move along a property, or against it."""

    property: Node
    backwards: bool = False

    def reversed(self) -> "Step":
        return Step(self.property, not self.backwards)


@dataclass(frozen=True, eq=False)
class Rule:
    """A walk along `body` from x to y gives `x head y`.

    With `cls`, it gives `x head cls` instead. With `mutual`, the walk must return to x, and y is
    the node half way.
    """

    name: str
    head: Node
    body: tuple[Step, ...]
    axiom: Axiom | None = None
    cls: Node | None = None
    mutual: bool = False

    @property
    def copies(self) -> bool:
        """Whether each pair of the body is one of the head, either way round."""
        return len(self.body) == 1 and self.cls is None

    @property
    def transitive(self) -> bool:
        return self.body == (Step(self.head), Step(self.head))


def _hierarchy(kind: str, equivalence: str, below: Node, same: Node) -> Iterator[Rule]:
    yield Rule(f"scm-{kind}", below, (Step(below), Step(below)))
    yield Rule(f"scm-{equivalence}1", below, (Step(same),))
    yield Rule(f"scm-{equivalence}1", below, (Step(same, backwards=True),))
    yield Rule(f"scm-{equivalence}2", same, (Step(below), Step(below)), mutual=True)


# These hold in every ontology, and find their axioms among the triples.
GENERAL_RULES = (
    *_hierarchy("sco", "eqc", RDFS.subClassOf, OWL.equivalentClass),
    *_hierarchy("spo", "eqp", RDFS.subPropertyOf, OWL.equivalentProperty),
    Rule("scm-dom1", RDFS.domain, (Step(RDFS.domain), Step(RDFS.subClassOf))),
    Rule("scm-dom2", RDFS.domain, (Step(RDFS.subPropertyOf), Step(RDFS.domain))),
    Rule("scm-rng1", RDFS.range, (Step(RDFS.range), Step(RDFS.subClassOf))),
    Rule("scm-rng2", RDFS.range, (Step(RDFS.subPropertyOf), Step(RDFS.range))),
    Rule("cax-sco", RDF.type, (Step(RDF.type), Step(RDFS.subClassOf))),
    Rule("cax-eqc1", RDF.type, (Step(RDF.type), Step(OWL.equivalentClass))),
    Rule("cax-eqc2", RDF.type, (Step(RDF.type), Step(OWL.equivalentClass, backwards=True))),
)


def rules_of(axiom: Axiom) -> list[Rule]:
    """The rules that an axiom adds to the general ones."""
    match axiom:
        case SubProperty(sub, sup):
            return [Rule("prp-spo1", sup, (Step(sub),), axiom)]
        case EquivalentProperty(first, second):
            return [
                Rule("prp-eqp1", second, (Step(first),), axiom),
                Rule("prp-eqp2", first, (Step(second),), axiom),
            ]
        case Inverse(first, second):
            return [
                Rule("prp-inv1", second, (Step(first, backwards=True),), axiom),
                Rule("prp-inv2", first, (Step(second, backwards=True),), axiom),
            ]
        case Symmetric(link):
            return [Rule("prp-symp", link, (Step(link, backwards=True),), axiom)]
        case Transitive(link):
            return [Rule("prp-trp", link, (Step(link), Step(link)), axiom)]
        case PropertyChain(chain, sup):
            return [Rule("prp-spo2", sup, tuple(map(Step, chain)), axiom)]
        case Domain(link, cls):
            return [Rule("prp-dom", RDF.type, (Step(link),), axiom, cls)]
        case Range(link, cls):
            return [Rule("prp-rng", RDF.type, (Step(link, backwards=True),), axiom, cls)]
        case SubClass() | EquivalentClass():
            return []


def triple_of(axiom: Axiom) -> Triple | None:
    """The triple that states an axiom. A chain has none: it needs a list."""
    if isinstance(axiom, PropertyChain):
        return None
    if isinstance(axiom, Symmetric | Transitive):
        return Triple(axiom.property, RDF.type, AXIOM_TERMS[type(axiom)])
    subject, value = vars(axiom).values()
    return Triple(subject, AXIOM_TERMS[type(axiom)], value)


def triples_of(axioms: Iterable[Axiom]) -> list[Triple]:
    """The triples that state the axioms."""
    return [triple for triple in map(triple_of, axioms) if triple is not None]
