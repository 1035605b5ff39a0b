"""Names the logical axioms that the closure does not use."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from pyoxigraph import NamedNode, Quad, Triple

from ontokit.ontology.vocabulary import OWL, RDF, local_name

_SWRL_RULE = NamedNode("http://www.w3.org/2003/11/swrl#Imp")

# `unused_axioms` needs only the triples with these predicates, and `rdf:type` with these objects.
UNUSED_PREDICATES = frozenset(
    {
        *(OWL.sameAs, OWL.differentFrom, OWL.hasKey),
        *(OWL.disjointWith, OWL.disjointUnionOf, OWL.propertyDisjointWith),
        *(OWL.intersectionOf, OWL.unionOf, OWL.complementOf, OWL.oneOf),
        *(OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue, OWL.hasSelf),
        *(OWL.cardinality, OWL.minCardinality, OWL.maxCardinality),
        *(OWL.qualifiedCardinality, OWL.minQualifiedCardinality, OWL.maxQualifiedCardinality),
        *(OWL.withRestrictions, OWL.datatypeComplementOf),
    }
)
UNUSED_TYPES = frozenset(
    {
        *(OWL.FunctionalProperty, OWL.InverseFunctionalProperty),
        *(OWL.ReflexiveProperty, OWL.IrreflexiveProperty, OWL.AsymmetricProperty),
        *(OWL.AllDisjointClasses, OWL.AllDisjointProperties, OWL.AllDifferent),
        *(OWL.NegativePropertyAssertion, _SWRL_RULE),
    }
)


@dataclass(frozen=True)
class Unused:
    """One kind of ignored axiom: how often it is stated, and of which named terms."""

    kind: str
    count: int
    subjects: tuple[str, ...]

    def __str__(self) -> str:
        names = ", ".join(map(local_name, self.subjects[:3]))
        more = ", ..." if len(self.subjects) > 3 else ""
        return f"{self.count} {self.kind}" + (f" ({names}{more})" if names else "")


def unused_axioms(
    triples: Iterable[Triple | Quad], used: Container[object] = ()
) -> tuple[Unused, ...]:
    """The kinds of logical axiom in `triples` that `read_axioms` leaves out, commonest first.

    The class expressions in `used` serve another purpose, and do not count.
    """
    stated = defaultdict(set)
    for triple in triples:
        if triple.predicate in UNUSED_PREDICATES and triple.subject not in used:
            stated[triple.predicate].add((triple.subject, triple.object))
        elif triple.predicate == RDF.type and (kind := triple.object) in UNUSED_TYPES:
            assert isinstance(kind, NamedNode)
            stated[kind].add((triple.subject, kind))
    unused = [
        Unused(
            "SWRL rule" if kind == _SWRL_RULE else f"owl:{local_name(kind.value)}",
            len(pairs),
            tuple(sorted({term.value for term, _ in pairs if isinstance(term, NamedNode)})),
        )
        for kind, pairs in stated.items()
    ]
    return tuple(sorted(unused, key=lambda found: (-found.count, found.kind)))
