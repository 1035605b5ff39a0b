"""Searches for a derivation outwards from a statement's own terms, without closing the graph.

Every rule describes a walk, so this is Earley's parsing algorithm, with the graph as the
text. What lies beyond a node is found once and shared, which keeps a transitive path linear.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Protocol

from ontokit.reasoning.proofs.proof import Term
from ontokit.reasoning.rules import Rule, Step


class Facts(Protocol):
    def ends(self, step: Step, start: Term) -> Iterable[Term]: ...
    def nodes(self) -> Iterable[Term]: ...


@dataclass(eq=False, slots=True)
class Derivation:
    """A statement that follows by `rule` from `premises`, or is given if there is no rule."""

    statement: tuple[Term, Term, Term]
    cost: int
    rule: Rule | None
    premises: tuple["Derivation", ...]


@dataclass(eq=False, slots=True)
class _Goal:
    """The search for the nodes that `step` leads to from `start`.

    A `single` goal is one link of a transitive path, so it does not use transitivity itself.
    """

    step: Step
    start: Term
    single: bool
    depth: int
    answers: dict[Term, Derivation] = field(default_factory=dict)
    waiting: list["_Walk"] = field(default_factory=list)


class _Walk(NamedTuple):
    """An Earley item: a partial answer that has passed `nodes`, and has `rest` still to take."""

    goal: _Goal
    rule: Rule | None
    rest: tuple[Step, ...]
    nodes: tuple[Term, ...]
    taken: tuple[Derivation, ...] = ()
    cost: int = 1


class EarleyParser:
    """Takes the shallowest, cheapest walk first, so that the first derivation found is short."""

    def __init__(self, rules: Iterable[Rule], facts: Facts) -> None:
        self._rules: dict[Term, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._rules[rule.head].append(rule)
        self._facts = facts
        self._goals: dict[tuple[Step, Term, bool], _Goal] = {}
        self._agenda: list[tuple[int, int, int, _Walk]] = []
        self._tried: set[tuple[object, ...]] = set()
        self._order = count()

    def search(self, step: Step, start: Term, end: Term) -> Iterator[Derivation | None]:
        """Yields None for each piece of work, and then the derivation if there is one."""
        goal = self._predict(step, start, single=False, depth=0)
        while self._agenda and end not in goal.answers:
            walk = heappop(self._agenda)[-1]
            if walk.rest:
                self._continue(walk)
            else:
                self._complete(walk)
            yield None
        if end in goal.answers:
            yield goal.answers[end]

    def _predict(self, step: Step, start: Term, single: bool, depth: int) -> _Goal:
        if goal := self._goals.get((step, start, single)):
            return goal
        goal = self._goals[step, start, single] = _Goal(step, start, single, depth)
        for end in self._facts.ends(step, start):
            self._schedule(_Walk(goal, None, (), (start, end)))
        for rule in self._rules[step.property]:
            body, starts = rule.body, [start]
            if rule.transitive and single:
                continue
            if step.backwards and rule.cls is not None:
                starts = [*self._facts.nodes()] if start == rule.cls else []
            elif step.backwards and not rule.mutual:
                body = tuple(part.reversed() for part in reversed(body))
            for node in starts:
                # Extending a transitive path costs nothing, as a proof shows it as one step.
                self._schedule(_Walk(goal, rule, body, (node,), cost=0 if rule.transitive else 2))
        return goal

    def _continue(self, walk: _Walk) -> None:
        goal, rule, rest, nodes, taken, _ = walk
        assert rule is not None
        key = (goal, rule, len(rest), nodes[-1])
        if key in self._tried:
            return
        self._tried.add(key)
        if rule.transitive:
            single, deeper = bool(taken), False
        else:
            single = goal.single and rule.copies
            deeper = bool(taken) and rule.axiom is not None
        part = self._predict(rest[0], nodes[-1], single, goal.depth + int(deeper))
        part.waiting.append(walk)
        for end, derivation in part.answers.items():
            self._advance(walk, end, derivation)

    def _advance(self, walk: _Walk, end: Term, derivation: Derivation) -> None:
        goal, rule, rest, nodes, taken, cost = walk
        cost += derivation.cost
        self._schedule(_Walk(goal, rule, rest[1:], (*nodes, end), (*taken, derivation), cost))

    def _complete(self, walk: _Walk) -> None:
        goal, rule, _, nodes, taken, cost = walk
        (link, backwards), start, end = goal.step, goal.start, nodes[-1]
        if rule and rule.mutual:
            if end != start:
                return
            end = nodes[1]
        elif rule and rule.cls is not None:
            end = nodes[0] if backwards else rule.cls
        if end in goal.answers:
            return
        statement = (end, link, start) if backwards else (start, link, end)
        derivation = Derivation(statement, cost, rule, taken[::-1] if backwards else taken)
        goal.answers[end] = derivation
        for waiting in goal.waiting:
            self._advance(waiting, end, derivation)

    def _schedule(self, walk: _Walk) -> None:
        heappush(self._agenda, (walk.goal.depth, walk.cost, next(self._order), walk))
