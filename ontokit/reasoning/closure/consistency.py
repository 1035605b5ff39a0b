"""Finds the contradictions in a finished closure: the OWL 2 RL rules that conclude `false`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from pyoxigraph import Literal, NamedNode, Triple

from ontokit.ontology import class_axioms as classes
from ontokit.ontology import constraints
from ontokit.ontology.axioms import Axiom, Functional, Inverse
from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.literals import value_of
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, Node
from ontokit.reasoning.closure.pairs import (
    Ids,
    Pairs,
    contains,
    flip,
    objects,
    pack,
    subjects,
    union,
    values_of,
)
from ontokit.reasoning.closure.relations import Relations
from ontokit.reasoning.contradictions import Contradiction, can_be_broken
from ontokit.reasoning.proofs.proof import Term
from ontokit.reasoning.rules import cardinality_rule
from ontokit.reasoning.walks import Step

Statement = tuple[Term, Node, Term]
Case = tuple[str, list[Statement]]  # A rule's name, and the statements that break it.


class Consistency:
    """Checks closed `relations` against `axioms`."""

    def __init__(self, relations: Relations, axioms: Sequence[Axiom]) -> None:
        self._relations, self._terms, self._axioms = relations, relations.terms, axioms
        self._inverses = {x.first: x.second for x in axioms if isinstance(x, Inverse)}

    def contradictions(self) -> Iterator[Contradiction]:
        checked = [axiom for axiom in self._axioms if can_be_broken(axiom)]
        self._relations.take(Step(link) for axiom in checked for link in _properties(axiom))
        cases: list[tuple[Axiom | None, Iterable[Case]]] = [(None, self._general())]
        for axiom, found in cases + [(axiom, self._cases(axiom)) for axiom in checked]:
            for rule, statements in found:
                triples = tuple(filter(None, (self._triple(*each) for each in statements)))
                if triples:
                    yield Contradiction(rule, axiom, triples)

    def _general(self) -> Iterator[Case]:
        if OWL.Nothing in self._terms:
            for node in self._terms.objects(self._members(OWL.Nothing)):
                yield "cls-nothing2", [(node, RDF.type, OWL.Nothing)]
        if OWL.differentFrom in self._terms:
            link = OWL.differentFrom
            self._relations.take([Step(link)])
            stated = self._relations.given[self._relations.given[:, 1] == self._terms[link]]
            pairs = union([pack(stated[:, 0].astype(np.int64), stated[:, 2])])
            first = self._relations.equality.first
            same = pairs[first(subjects(pairs)) == first(objects(pairs))]
            # The names as stated say more than the first name twice, so that comes only after.
            derived = self._loops(link)
            derived = derived[~contains(self._relations.equality.canonical(same), derived)]
            for x, y in self._terms.ends(union([same, derived])):
                yield "eq-diff1", [(x, link, y), *([(x, OWL.sameAs, y)] if x != y else [])]

    def _cases(self, axiom: Axiom) -> Iterator[Case]:
        match axiom:
            case constraints.DisjointClasses(members):
                yield from self._in_two("cax-dw" if len(members) == 2 else "cax-adc", members)
            case classes.Complement(cls, other):
                yield from self._in_two("cls-com", (cls, other))
            case constraints.DisjointProperties(links):
                pairs, ones, others = _repeats([self._pairs(link) for link in links])
                for (x, y), i, j in zip(self._terms.ends(pairs), ones, others, strict=True):
                    rule = "prp-pdw" if len(links) == 2 else "prp-adp"
                    yield rule, [(x, links[i], y), (x, links[j], y)]
            case constraints.AllDifferent(members):
                numbers = [np.array([self._relations.number(member)]) for member in members]
                for i, j in zip(*_repeats(numbers)[1:], strict=True):
                    if members[i] != members[j]:
                        yield "eq-diff2", [(members[i], OWL.sameAs, members[j])]
            case constraints.Irreflexive(link):
                for x, _ in self._terms.ends(self._loops(link)):
                    yield "prp-irp", [(x, link, x)]
            case constraints.Asymmetric(link):
                pairs = self._pairs(link)
                both = contains(flip(pairs), pairs) & (subjects(pairs) <= objects(pairs))
                for x, y in self._terms.ends(pairs[both]):
                    yield "prp-asyp", [(x, link, y), (y, link, x)]
            case constraints.NegativeAssertion(subject, link, value):
                denied = np.array([self._terms[subject] << 32 | self._terms[value]])
                if contains(self._pairs(link), self._relations.by_value(denied)).any():
                    rule = "prp-npa2" if isinstance(value, Literal) else "prp-npa1"
                    yield rule, [(subject, link, value)]
            case constraints.ValueRange(link, values):
                yield from self._outside(values, link)
            case classes.AllValues(cls, link, _, DataRange() as values):
                yield from self._outside(values, link, cls)
            case Functional(link):
                yield from self._two_values(link, self._pairs(link))
            case classes.MaxCardinality():
                yield from self._too_many(axiom)

    def _in_two(self, rule: str, members: Sequence[Node]) -> Iterator[Case]:
        nodes, ones, others = _repeats([self._members(member) for member in members])
        for node, one, other in zip(self._terms.objects(nodes), ones, others, strict=True):
            yield rule, [(node, RDF.type, members[one]), (node, RDF.type, members[other])]

    def _outside(self, values: DataRange, link: Node, cls: Node | None = None) -> Iterator[Case]:
        if values.operator != RDFS.Literal:
            for x, y in self._terms.ends(self._with_values(self._pairs(link, cls), values, False)):
                yield "dt-not-type", [*_typed(x, cls), (x, link, y)]

    def _too_many(self, axiom: classes.MaxCardinality) -> Iterator[Case]:
        cls, link, filler = axiom.cls, axiom.property, axiom.filler
        pairs = self._pairs(link, cls)
        if axiom.values:
            pairs, filler = self._with_values(pairs, axiom.values, True), None
        elif filler not in (None, OWL.Thing):
            pairs = pairs[contains(self._members(filler), objects(pairs))]
        if axiom.most:
            yield from self._two_values(link, pairs, cls)
            return
        for x, y in self._terms.ends(pairs):
            yield cardinality_rule(axiom), [*_typed(x, cls), (x, link, y), *_typed(y, filler)]

    def _two_values(self, link: Node, pairs: Pairs, cls: Node | None = None) -> Iterator[Case]:
        """Literals that would have to be the same, though their values are known to differ."""
        pairs = pairs[~self._terms.are_nodes(objects(pairs))]
        holders = subjects(pairs)
        pairs = pairs[contains(holders[1:][holders[1:] == holders[:-1]], holders)]
        known: dict[Term, list[Literal]] = {}
        for x, y in self._terms.ends(pairs):
            if isinstance(y, Literal) and value_of(y):
                known.setdefault(x, []).append(y)
        for x, literals in known.items():
            if len(literals) > 1:
                yield "dt-diff", [*_typed(x, cls), *((x, link, y) for y in literals[:2])]

    def _with_values(self, pairs: Pairs, values: DataRange, inside: bool) -> Pairs:
        numbers = union([objects(pairs)])
        terms = self._terms.objects(numbers)
        chosen = (isinstance(term, Literal) and values.holds(term) is inside for term in terms)
        return pairs[contains(numbers[np.fromiter(chosen, bool)], objects(pairs))]

    def _pairs(self, link: Node, cls: Node | None = None) -> Pairs:
        """A property's pairs, or those that start from a member of `cls`."""
        pairs = self._relations.by_value(self._relations[link].whole())
        return pairs if cls is None else pairs[contains(self._members(cls), subjects(pairs))]

    def _loops(self, link: Node) -> Pairs:
        pairs = self._pairs(link)
        return pairs.compress(subjects(pairs) == objects(pairs))

    def _members(self, cls: object) -> Ids:
        if cls == OWL.Thing:
            return union([objects(self._by_class)])
        return values_of(self._by_class, self._relations.number(cls))

    @cached_property
    def _by_class(self) -> Pairs:
        return flip(self._relations.equality.canonical(self._relations[RDF.type].whole()))

    def _triple(self, subject: Term, link: Node, value: Term) -> Triple | None:
        """A statement in RDF, which has no predicate `inverse(p)` and no literal as a subject."""
        if not isinstance(link, NamedNode):
            subject, link, value = value, self._inverses.get(link, link), subject
        if isinstance(subject, Node) and isinstance(link, NamedNode):
            return Triple(subject, link, value)
        return None


def _properties(axiom: Axiom) -> Sequence[Node]:
    if isinstance(axiom, constraints.DisjointProperties):
        return axiom.members
    return [axiom.property] if hasattr(axiom, "property") else []


def _typed(node: Term, cls: Node | None) -> list[Statement]:
    return [] if cls in (None, OWL.Thing) else [(node, RDF.type, cls)]


def _repeats(sets: Sequence[Ids]) -> tuple[Ids, list[int], list[int]]:
    """The numbers that are in two of `sets`, and for each the positions of those two."""
    numbers = np.concatenate(sets)
    order = numbers.argsort(kind="stable")
    numbers, homes = numbers[order], np.arange(len(sets)).repeat([*map(len, sets)])[order]
    twice = np.flatnonzero(numbers[1:] == numbers[:-1])
    return numbers[twice], homes[twice].tolist(), homes[twice + 1].tolist()
