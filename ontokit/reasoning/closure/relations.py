"""The pairs of each property that a rule reads or writes, and the nodes that pass each test."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.vocabulary import OWL, Node
from ontokit.reasoning.closure.equality import Equality
from ontokit.reasoning.closure.pairs import (
    EMPTY,
    Ids,
    Pairs,
    PairSet,
    contains,
    flip,
    join,
    objects,
    pack,
    subjects,
    union,
    values_of,
)
from ontokit.reasoning.closure.table import Rows, Terms, pairs_by_predicate
from ontokit.reasoning.walks import Step, Walk, backwards

Relation = Node | Step  # A property, or a test: the pairs (x, x) of the nodes that pass it.


def relation_of(step: Step) -> Relation:
    return step.property if step.value is None else step


class Relations:
    """Growing sets of pairs. Each pair is also there under the first names of its two ends."""

    def __init__(self, terms: Terms, given: Rows) -> None:
        self.terms, self.given = terms, given
        self.equality = Equality(terms)
        self.properties: dict[Node, PairSet] = {}
        self._passed: dict[Step, PairSet] = {}
        self._for_value: dict[Node, dict[int, list[Step]]] = defaultdict(dict)
        self._for_range: dict[Node, list[Step]] = defaultdict(list)
        self._grown: dict[Relation, None] = {}
        self.take([Step(OWL.sameAs)])
        self._merge(self.properties[OWL.sameAs].whole())

    def __getitem__(self, relation: Relation) -> PairSet:
        return self._passed[relation] if isinstance(relation, Step) else self.properties[relation]

    def take(self, steps: Iterable[Step]) -> None:
        """Start to hold what these steps read."""
        steps = list(dict.fromkeys(steps))
        if fresh := dict.fromkeys(x.property for x in steps if x.property not in self.properties):
            rows = self.given.compress(self.terms.among(self.given[:, 1], fresh), axis=0)
            stated = pairs_by_predicate(rows)
            for link in fresh:
                pairs = stated.get(self.terms[link], EMPTY)
                self.properties[link] = PairSet(self.equality.canonical(pairs))
        if tests := [x for x in steps if x.value is not None and x not in self._passed]:
            self._passed |= {test: PairSet() for test in tests}
            self._index_tests()

    def add(self, link: Node, pairs: Pairs) -> int:
        """Add sorted pairs to a property, and count those that are new."""
        if link == OWL.sameAs:
            self._merge(pairs)
        return self._store(link, self.equality.canonical(pairs))

    def grown(self) -> list[Relation]:
        """The relations that have gained pairs since the last call."""
        grown, self._grown = list(self._grown), {}
        return grown

    def number(self, term: object) -> int:
        """The number of a term's first name."""
        return int(self.equality.first(np.array([self.terms[term]]))[0])

    def same_properties(self) -> Iterator[tuple[Node, Node]]:
        """Pairs of names that join all the names of each property that has several."""
        if not self.equality:
            return
        used = np.flatnonzero(np.bincount(self.given[:, 1]))
        used = np.append(used, [self.terms[link] for link in self.properties])
        names = self.equality.names()
        names = names[contains(union([self.equality.first(used)]), subjects(names))]
        for first, other in self.terms.ends(names):
            if first != other and isinstance(first, Node) and isinstance(other, Node):
                yield first, other

    def by_value(self, pairs: Pairs) -> Pairs:
        """The pairs under their first names, with one literal for each value."""
        pairs = self.equality.canonical(pairs)
        return union([pack(subjects(pairs), self.terms.by_value(objects(pairs)))])

    def walk(self, body: Walk, room: int, position: int = 0, new: Pairs | None = None) -> Pairs:
        """The ends of the walks along `body`, or of those with a `new` pair at `position`."""
        pairs = self[relation_of(body[position])].whole() if new is None else new
        pairs = flip(pairs) if body[position].backwards else pairs
        pairs = self._extend(pairs, body[position + 1 :], room)
        if not position:
            return pairs
        return flip(self._extend(flip(pairs), backwards(body[:position]), room))

    def circuits(self, body: Walk, turn: int, room: int) -> Pairs:
        """(x, y) for each walk that reaches y after `turn` steps, and returns to x."""
        pairs, last = self.walk(body[:turn], room), body[-1]
        # Following the last step could find far more nodes than the one that is wanted.
        ends = self._extend(pack(np.arange(len(pairs)), objects(pairs)), body[turn:-1], room)
        candidates = pairs.take(subjects(ends))
        known = union(self.properties[last.property].runs(last.backwards))
        return union([candidates[contains(known, pack(objects(ends), subjects(candidates)))]])

    def _extend(self, pairs: Pairs, steps: Walk, room: int) -> Pairs:
        for step in steps:
            pairs = join(pairs, self[relation_of(step)].runs(step.backwards), room)
        return pairs

    def _store(self, link: Node, pairs: Pairs) -> int:
        if len(new := self.properties[link].add(pairs)):
            self._grown[link] = None
            self._test(link, new)
        return len(new)

    def _merge(self, pairs: Pairs) -> None:
        if not self.equality.merge(pairs):
            return
        for link, held in self.properties.items():
            self._store(link, union(map(self.equality.outdated, held.runs())))
        wanted = np.array([x for tests in self._for_value.values() for x in tests], np.int64)
        if (self.equality.first(wanted) != wanted).any():
            self._index_tests()

    def _index_tests(self) -> None:
        self._for_value.clear()
        self._for_range.clear()
        for test in self._passed:
            if isinstance(test.value, DataRange):
                self._for_range[test.property].append(test)
            else:
                self._for_value[test.property].setdefault(self.number(test.value), []).append(test)
        for link in dict.fromkeys(test.property for test in self._passed):
            self._test(link, self.properties[link].whole())

    def _test(self, link: Node, pairs: Pairs) -> None:
        """Give each test on a property the subjects of the pairs that pass it."""
        for test, nodes in self._passing(link, pairs):
            if len(self._passed[test].add(pack(nodes, nodes))):
                self._grown[test] = None

    def _passing(self, link: Node, pairs: Pairs) -> Iterator[tuple[Step, Ids]]:
        if tests := self._for_value.get(link):
            holders = flip(pairs[contains(np.array(sorted(tests)), objects(pairs))])
            for value in union([subjects(holders)]).tolist():
                yield from ((test, values_of(holders, value)) for test in tests[value])
        if ranges := self._for_range.get(link):
            numbers = union([objects(pairs)])
            values = self.terms.objects(numbers)
            for test in ranges:
                inside = numbers[np.fromiter(map(test.admits, values), bool)]
                yield test, union([subjects(pairs[contains(inside, objects(pairs))])])
