"""Sets of literals, such as the integers from ten upwards, and how RDF states them."""

from dataclasses import dataclass
from operator import ge, gt, le, lt

from pyoxigraph import Literal, NamedNode

from ontokit.ontology.index import Index
from ontokit.ontology.literals import (
    INTEGERS,
    NUMBER,
    SPACES,
    TEXT,
    TIME,
    Value,
    rounded,
    value_of,
)
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, XSD

FACETS = {XSD.minInclusive: ge, XSD.minExclusive: gt, XSD.maxInclusive: le, XSD.maxExclusive: lt}
_FLOATING = ("double", "float")
_DEEPEST = 16  # A malformed file can have a range that holds itself.


@dataclass(frozen=True)
class DataRange:
    """A datatype, a facet with its bound, `owl:oneOf` with literals, or a Boolean of ranges."""

    operator: NamedNode
    literals: tuple[Literal, ...] = ()
    parts: tuple["DataRange", ...] = ()

    def holds(self, literal: Literal) -> bool | None:
        """Whether the literal's value is in the range. None if that is not known."""
        if self.operator == RDFS.Literal or (
            self.operator == OWL.oneOf and literal in self.literals
        ):
            return True
        if self.parts:
            answers = {part.holds(literal) for part in self.parts}
            if self.operator == OWL.datatypeComplementOf:
                return None if None in answers else False in answers
            decisive = self.operator == OWL.unionOf
            return decisive if decisive in answers else None if None in answers else not decisive
        if (value := value_of(literal)) is None:
            return None
        if self.operator == OWL.oneOf:
            listed = set(map(value_of, self.literals))
            return True if value in listed else None if None in listed else False
        if self.operator in FACETS:
            return _within(value, self.operator, value_of(self.literals[0]))
        return _of_datatype(value, literal.datatype, self.operator)


def read_data_range(index: Index, node: object, depth: int = 0) -> DataRange | None:
    """The range that `node` stands for. None for a class, or a range that is not understood."""
    if isinstance(node, NamedNode) and (node in SPACES or node == RDFS.Literal):
        return DataRange(node)
    if depth > _DEEPEST:
        return None

    def combined(operator: NamedNode, nodes: list[object]) -> DataRange | None:
        parts = []
        for each in nodes:
            if not (part := read_data_range(index, each, depth + 1)):
                return None
            parts.append(part)
        return DataRange(operator, parts=tuple(parts)) if parts else None

    if base := combined(OWL.intersectionOf, index.values(node, OWL.onDatatype)):
        return _restricted(index, node, base.parts[0])
    if listed := index.members(node, OWL.oneOf):
        literals = tuple(sorted((x for x in listed if isinstance(x, Literal)), key=str))
        return DataRange(OWL.oneOf, literals) if len(literals) == len(listed) else None
    found = (
        combined(OWL.unionOf, index.members(node, OWL.unionOf))
        or combined(OWL.intersectionOf, index.members(node, OWL.intersectionOf))
        or combined(OWL.datatypeComplementOf, index.values(node, OWL.datatypeComplementOf))
    )
    if not found and RDFS.Datatype in index.values(node, RDF.type):
        named = combined(OWL.intersectionOf, index.values(node, OWL.equivalentClass)[:1])
        return named.parts[0] if named else None
    return found


def _restricted(index: Index, node: object, base: DataRange) -> DataRange | None:
    bounds = []
    for cell in index.members(node, OWL.withRestrictions):
        stated = [(f, x) for f in FACETS for x in index.values(cell, f) if isinstance(x, Literal)]
        if not stated or not all(value_of(bound) for _, bound in stated):
            return None
        bounds += [DataRange(facet, (bound,)) for facet, bound in stated]
    # OWL 2 has only xsd:dateTime, so bounds on any kind of time apply to days and years too.
    kind = [] if bounds and SPACES.get(base.operator) == TIME else [base]
    return DataRange(OWL.intersectionOf, parts=(*kind, *bounds))


def _within(value: Value, facet: NamedNode, bound: Value | None) -> bool | None:
    assert bound
    compare = FACETS[facet]
    if value.space == bound.space == TIME:
        # A day as a bound is wholly inside the range if it is inclusive, and else wholly outside.
        limit = bound.first if compare in (ge, lt) else bound.last
        answers = {bool(compare(moment, limit)) for moment in (value.first, value.last)}
        return answers.pop() if len(answers) == 1 else None
    if not {value.space, bound.space} <= {NUMBER, *_FLOATING}:
        return False
    if value.space == bound.space == NUMBER:
        return bool(compare(value.first, bound.first))
    return bool(compare(float(value.first), rounded(float(bound.first), value.space)))


def _of_datatype(value: Value, written: NamedNode, datatype: NamedNode) -> bool | None:
    if value.space != SPACES[datatype]:
        return False
    if datatype in INTEGERS:
        least, greatest = INTEGERS[datatype]
        return bool(value.first == value.first.to_integral() and least <= value.first <= greatest)
    if value.space == TEXT and datatype != RDF.PlainLiteral:
        if bool(value.language) != (datatype == RDF.langString):
            return False
        return True if datatype in (written, XSD.string) else None
    if value.space == TIME and written != datatype:
        return True if (written, datatype) == (XSD.dateTimeStamp, XSD.dateTime) else None
    return True
