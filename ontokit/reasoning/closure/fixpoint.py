"""Applies rules to numbered triples until nothing new follows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from ontokit.errors import ReasoningError
from ontokit.ontology.axioms import Node
from ontokit.ontology.index import reach
from ontokit.reasoning.closure.pairs import (
    Pairs,
    PairSet,
    TooMany,
    flip,
    join,
    objects,
    pack,
    subjects,
    union,
    without,
)
from ontokit.reasoning.closure.reachability import transitive_closure
from ontokit.reasoning.closure.table import Rows, Terms
from ontokit.reasoning.rules import Rule, Step


class Fixpoint:
    """Semi-naive evaluation: a rule runs only on what was added since it last ran."""

    def __init__(self, terms: Terms, given: Rows, limit: int) -> None:
        self._terms, self._given, self._limit = terms, given, limit
        self._count = 0
        self._relations: dict[Node, PairSet] = {}
        self._readers: dict[Node, list[Rule]] = defaultdict(list)
        self._seen: dict[Rule, list[int]] = {}  # For each step, how many additions it has read.
        self._edges: dict[Rule, list[Pairs]] = defaultdict(list)

    def run(self, rules: list[Rule]) -> None:
        """Bring in more rules, and run them with the earlier ones to the end."""
        self._take(rules)
        waiting = dict.fromkeys(rules)
        while waiting:
            # Transitivity waits until the simple rules have supplied its edges.
            rule = next((rule for rule in waiting if not rule.transitive), next(iter(waiting)))
            del waiting[rule]
            if self._apply(rule):
                waiting.update(dict.fromkeys(self._readers[rule.head]))

    def inferred(self, predicates: Iterable[Node] | None = None) -> Iterator[Rows]:
        """The new triples, one predicate at a time."""
        for predicate in self._relations if predicates is None else predicates:
            if predicate in self._relations:
                pairs = union(self._relations[predicate].additions[1:])
                rows = np.full((len(pairs), 3), self._terms[predicate], np.uint32)
                rows[:, 0], rows[:, 2] = subjects(pairs), objects(pairs)
                yield rows

    def _take(self, rules: list[Rule]) -> None:
        links = [link for rule in rules for link in (rule.head, *(s.property for s in rule.body))]
        fresh = [link for link in dict.fromkeys(links) if link not in self._relations]
        rows = self._given.compress(self._terms.among(self._given[:, 1], fresh), axis=0)
        rows = rows.take(rows[:, 1].argsort(), axis=0)
        pairs, predicates = pack(rows[:, 0].astype(np.int64), rows[:, 2]), rows[:, 1].astype(int)
        for link in fresh:
            low, high = predicates.searchsorted([self._terms[link], self._terms[link] + 1])
            self._relations[link] = PairSet(union([pairs[low:high]]))
        for rule in rules:
            self._seen[rule] = [0] * len(rule.body)
            for step in rule.body:
                self._readers[step.property].append(rule)

    def _apply(self, rule: Rule) -> bool:
        head = self._relations[rule.head]
        try:
            added = len(head.add(self._conclusions(rule)))
            self._count += added
            if self._count > self._limit:
                raise TooMany
        except TooMany:
            raise ReasoningError(
                f"the closure would add more than {self._limit:,} triples, because of "
                f"{rule.head} (rule {rule.name}); weaken that axiom or raise the limit"
            ) from None
        if rule.transitive:
            self._seen[rule] = [len(head.additions)] * 2
        return added > 0

    def _conclusions(self, rule: Rule) -> Pairs:
        seen = self._seen[rule]
        logs = [self._relations[step.property].additions for step in rule.body]
        self._seen[rule] = [len(log) for log in logs]
        # The first time, one pass from the first step meets every match.
        unread = [log[start:] for log, start in zip(logs, seen, strict=True)]
        news = {i: parts for i, parts in enumerate(unread if seen[0] else unread[:1]) if parts}
        if not news:
            return union([])
        if rule.transitive:
            self._edges[rule] += news[0]
            return transitive_closure(union(self._edges[rule]), self._room(rule.head))
        if rule.mutual:
            pairs = union(logs[0])
            return without(pairs, without(pairs, flip(pairs)))
        if rule.cls is not None:
            end = objects if rule.body[0].backwards else subjects
            return union(pack(end(pairs), self._terms[rule.cls]) for pairs in news[0])
        room = self._limit + len(self._given)  # Partial walks are not kept.
        return union(self._walk(rule.body, i, union(parts), room) for i, parts in news.items())

    def _room(self, link: Node) -> int:
        """How large a property may grow, given that its inverses and parents will be as large."""
        copies = reach([link], lambda node: (r.head for r in self._readers[node] if r.copies))
        held = sum(self._relations[copy].size for copy in copies)
        return (self._limit - self._count + held) // len(copies)

    def _walk(self, body: tuple[Step, ...], position: int, new: Pairs, room: int) -> Pairs:
        """The ends of the walks along `body` that use one of the `new` pairs at `position`."""
        pairs = flip(new) if body[position].backwards else new
        pairs = self._extend(pairs, body[position + 1 :], room)
        if not position:
            return pairs
        earlier = [step.reversed() for step in reversed(body[:position])]
        return flip(self._extend(flip(pairs), earlier, room))

    def _extend(self, pairs: Pairs, steps: Iterable[Step], room: int) -> Pairs:
        for step in steps:
            pairs = join(pairs, self._relations[step.property].runs(step.backwards), room)
        return pairs
