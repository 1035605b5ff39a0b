"""Names the logical axioms that lie outside OWL 2 RL, which the closure leaves aside."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from pyoxigraph import NamedNode, Quad, Triple

from ontokit.ontology import class_axioms as classes
from ontokit.ontology.axiom_triples import AXIOM_PREDICATES, AXIOM_TYPES, read_axioms
from ontokit.ontology.axioms import Axiom, Domain, EquivalentClass, Range, SubClass
from ontokit.ontology.constraints import DisjointClasses
from ontokit.ontology.data_ranges import read_data_range
from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import OWL, RDF, Node, local_name

_SWRL_RULE = NamedNode("http://www.w3.org/2003/11/swrl#Imp")
_NEVER_USED = {
    *(OWL.hasSelf, OWL.cardinality, OWL.minCardinality),
    *(OWL.qualifiedCardinality, OWL.minQualifiedCardinality),
}
# These are used only if they can be read: a cardinality above 1 cannot, nor can a broken list.
_EXPRESSIONS = {
    *(OWL.intersectionOf, OWL.unionOf, OWL.oneOf, OWL.disjointUnionOf, OWL.hasKey),
    *(OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue),
    *(OWL.maxCardinality, OWL.maxQualifiedCardinality),
    *(OWL.withRestrictions, OWL.datatypeComplementOf),
}
_NEVER_USED_TYPES = {OWL.ReflexiveProperty, _SWRL_RULE}

# `unused_axioms` needs only the triples with these predicates, and `rdf:type` with these objects.
UNUSED_PREDICATES = AXIOM_PREDICATES | _NEVER_USED
UNUSED_TYPES = AXIOM_TYPES | _NEVER_USED_TYPES

# The expressions that the profile has on one side of `rdfs:subClassOf` only, with the other side.
_SUBCLASS, _SUPERCLASS = "subclass", "superclass"
_ONE_SIDED = {
    classes.SomeValues: ("owl:someValuesFrom", _SUPERCLASS),
    classes.Union: ("owl:unionOf", _SUPERCLASS),
    classes.Enumeration: ("owl:oneOf", _SUPERCLASS),
    classes.AllValues: ("owl:allValuesFrom", _SUBCLASS),
    classes.MaxCardinality: ("owl:maxCardinality", _SUBCLASS),
    classes.Complement: ("owl:complementOf", _SUBCLASS),
}
Position = tuple[object, str]  # A class, and the side that it stands on.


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
    triples: Iterable[Triple | Quad], used: Container[object] = (), *, halves: bool = False
) -> tuple[Unused, ...]:
    """The kinds of logical axiom in `triples` that no rule uses, commonest first.

    The class expressions in `used` serve another purpose, and do not count. With `halves`, a
    definition counts if the rules can find its members but not use all that it says of them.
    """
    triples = list(triples)
    axioms, index = read_axioms(triples), Index(triples)
    read = {x.cls for x in axioms if isinstance(x, classes.ClassExpression | classes.Key)}
    stated: dict[str, set[tuple[object, object]]] = defaultdict(set)
    for triple in triples:
        subject, predicate, kind = triple.subject, triple.predicate, None
        if predicate in _NEVER_USED:
            kind = predicate
        elif predicate in _EXPRESSIONS and subject not in read:
            kind = None if read_data_range(index, subject) else predicate
        elif predicate == RDF.type and triple.object in _NEVER_USED_TYPES:
            kind = _SWRL_RULE if triple.object == _SWRL_RULE else OWL.ReflexiveProperty
        if kind and subject not in used:
            name = "SWRL rule" if kind == _SWRL_RULE else f"owl:{local_name(kind.value)}"
            stated[name].add((subject, triple.object))
    positions = _positions(axioms)
    for axiom in axioms:
        if isinstance(axiom, classes.ClassExpression) and type(axiom) in _ONE_SIDED:
            name, side = _ONE_SIDED[type(axiom)]
            is_half = side == _SUPERCLASS and (axiom.cls, _SUBCLASS) in positions
            if (axiom.cls, side) in positions and axiom.cls not in used and (halves or not is_half):
                stated[f"{name} as a {side}"].add((axiom.cls, axiom))
    unused = [
        Unused(kind, len(pairs), tuple(sorted({x.value for x, _ in pairs if type(x) is NamedNode})))
        for kind, pairs in stated.items()
    ]
    return tuple(sorted(unused, key=lambda found: (-found.count, found.kind)))


def _positions(axioms: tuple[Axiom, ...]) -> set[Position]:
    """The side that each class stands on, down into the expressions that hold it."""
    expressions = {x.cls: x for x in axioms if isinstance(x, classes.ClassExpression)}

    def inner(position: Position) -> Iterator[Position]:
        cls, side = position
        opposite = _SUBCLASS if side == _SUPERCLASS else _SUPERCLASS
        match expressions.get(cls) if isinstance(cls, Node) else None:
            case classes.Intersection(_, members) | classes.Union(_, members):
                yield from ((member, side) for member in members)
            case classes.SomeValues(filler=filler) | classes.AllValues(filler=filler):
                yield filler, side
            case classes.Complement(other=other) | classes.MaxCardinality(filler=other):
                yield other, opposite

    return reach((position for axiom in axioms for position in _outermost(axiom)), inner)


def _outermost(axiom: Axiom) -> Iterator[Position]:
    both = _SUBCLASS, _SUPERCLASS
    match axiom:
        case SubClass(sub, sup):
            yield from ((sub, _SUBCLASS), (sup, _SUPERCLASS))
        case EquivalentClass(first, second):
            yield from ((cls, side) for cls in (first, second) for side in both)
        case Domain(_, cls) | Range(_, cls):
            yield cls, _SUPERCLASS
        case DisjointClasses(members):
            yield from ((member, _SUBCLASS) for member in members)
        case _ if isinstance(axiom, classes.ClassExpression) and type(axiom.cls) is NamedNode:
            yield from ((axiom.cls, side) for side in both)
