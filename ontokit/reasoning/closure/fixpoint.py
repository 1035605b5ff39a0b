"""Applies rules to numbered triples until nothing new follows."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from ontokit.errors import ReasoningError
from ontokit.ontology.index import reach
from ontokit.ontology.vocabulary import OWL, RDFS, Node
from ontokit.reasoning.closure.equality import sharing_keys
from ontokit.reasoning.closure.pairs import EMPTY, Pairs, TooMany, objects, pack, subjects, union
from ontokit.reasoning.closure.reachability import transitive_closure
from ontokit.reasoning.closure.relations import Relation, Relations, relation_of
from ontokit.reasoning.closure.table import Rows, rows_of
from ontokit.reasoning.walks import Rule, Step


class Fixpoint:
    """Semi-naive evaluation: a rule runs only on what was added since it last ran."""

    def __init__(self, relations: Relations, limit: int) -> None:
        self._relations, self._terms, self._limit = relations, relations.terms, limit
        self._count = 0
        self._most_walks = limit + len(relations.given)  # Partial walks are not kept.
        self._readers: dict[Relation, list[Rule]] = defaultdict(list)
        self._seen: dict[Rule, list[int]] = {}  # For each step, how many additions it has read.
        self._edges: dict[Rule, list[Pairs]] = defaultdict(list)

    def run(self, rules: Iterable[Rule]) -> None:
        """Bring in more rules, and run them with the earlier ones to the end."""
        waiting = [rule for rule in rules if rule not in self._seen]
        self._relations.take(step for rule in waiting for step in (Step(rule.head), *rule.body))
        for rule in waiting:
            self._seen[rule] = [0] * len(rule.body)
            for step in rule.body:
                self._readers[relation_of(step)].append(rule)
        queues: list[OrderedDict[Rule, None]] = [OrderedDict() for _ in range(3)]
        while True:
            woken = (rule for each in self._relations.grown() for rule in self._readers[each])
            for rule in (*waiting, *woken):
                queues[_patience(rule)][rule] = None
            if not (queue := next(filter(None, queues), None)):
                return
            self._apply(queue.popitem(last=False)[0])
            waiting = []

    def added(self, predicates: Iterable[Node]) -> Iterator[Rows]:
        """The new triples of some predicates, with one name for each thing."""
        held = self._relations.properties
        for link in filter(held.__contains__, predicates):
            yield rows_of(self._terms[link], union(held[link].additions[1:]))

    def inferred(self) -> Iterator[Rows]:
        """All the new triples, one predicate at a time."""
        held, equality = self._relations.properties, self._relations.equality
        if not equality:
            yield from self.added(link for link in held if link != OWL.sameAs)
            return
        found = {self._terms[link]: union(pairs.additions[1:]) for link, pairs in held.items()}
        try:
            yield from equality.spelt_out(self._relations.given, found, self._limit)
        except TooMany:
            raise self._refusal(OWL.sameAs, "eq-rep-s") from None

    def _apply(self, rule: Rule) -> None:
        head = self._relations[rule.head]
        try:
            self._count += self._relations.add(rule.head, self._conclusions(rule))
            if self._count > self._limit:
                raise TooMany
        except TooMany:
            raise self._refusal(rule.head, rule.name) from None
        if rule.transitive and rule.head != OWL.sameAs:
            self._seen[rule] = [len(head.additions)] * 2

    def _refusal(self, link: Node, rule: str) -> ReasoningError:
        return ReasoningError(
            f"the closure would add more than {self._limit:,} triples, because of "
            f"{link} (rule {rule}); weaken that axiom or raise the limit"
        )

    def _conclusions(self, rule: Rule) -> Pairs:
        relations, room = self._relations, self._most_walks
        if not rule.body:
            return pack(np.array([self._terms[rule.subject]]), self._terms[rule.value])
        if not (news := self._news(rule)):
            return EMPTY
        if rule.transitive:
            self._edges[rule] += news[0]
            return transitive_closure(union(self._edges[rule]), self._room(rule.head))
        if rule.turn:
            pairs = relations.circuits(rule.body, rule.turn, room)
            # Every restriction would be put under itself, which says nothing.
            return (
                pairs[subjects(pairs) != objects(pairs)] if rule.head == RDFS.subClassOf else pairs
            )
        if rule.keys:
            keys = [relations.by_value(relations.walk(key, room)) for key in rule.keys]
            return sharing_keys([key[self._terms.are_nodes(subjects(key))] for key in keys], room)
        if rule.value is not None and len(rule.body) == 1:
            end = objects if rule.body[0].backwards else subjects
            return union(pack(end(pairs), self._terms[rule.value]) for pairs in news[0])
        walks = [relations.walk(rule.body, room, i, union(parts)) for i, parts in news.items()]
        if rule.value is not None:
            return union(pack(subjects(pairs), self._terms[rule.value]) for pairs in walks)
        return union(walks)

    def _news(self, rule: Rule) -> dict[int, list[Pairs]]:
        """What a rule has not yet read, by the position of the step that reads it."""
        held = [self._relations[relation_of(step)] for step in rule.body]
        if not all(each.size for each in held):
            return {}
        seen = self._seen[rule]
        self._seen[rule] = [len(each.additions) for each in held]
        if not seen[0]:  # The first time, one pass from the first step meets every match.
            return {0: held[0].additions[:]}
        unread = (each.additions[start:] for each, start in zip(held, seen, strict=True))
        return {position: parts for position, parts in enumerate(unread) if parts}

    def _room(self, link: Node) -> int:
        """How large a property may grow, given that its inverses and parents will be as large."""
        copies = reach([link], lambda node: (r.head for r in self._readers[node] if r.copies))
        held = sum(self._relations[copy].size for copy in copies)
        return (self._limit - self._count + held) // len(copies)


def _patience(rule: Rule) -> int:
    """Rules that start afresh each time wait for the others, and transitivity waits longest."""
    return 2 if rule.transitive else 1 if rule.keys or rule.turn else 0
