"""Searches for a derivation outwards from a statement's own terms, without closing the graph.

Every rule describes a walk, so this is chart parsing (Earley's algorithm) with the graph as the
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
class _Question:
    """Where does `step` lead from `start`? If `single`, it is one link of a transitive path."""

    step: Step
    start: Term
    single: bool
    depth: int
    answers: dict[Term, Derivation] = field(default_factory=dict)
    waiting: list["_Walk"] = field(default_factory=list)


class _Walk(NamedTuple):
    """An answer in the making, which has passed `nodes` and has the steps in `rest` to take."""

    question: _Question
    rule: Rule | None
    rest: tuple[Step, ...]
    nodes: tuple[Term, ...]
    taken: tuple[Derivation, ...] = ()
    cost: int = 1


class Chart:
    """Takes the shallowest, cheapest walk first, so that the first derivation found is short."""

    def __init__(self, rules: Iterable[Rule], facts: Facts) -> None:
        self._rules: dict[Term, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._rules[rule.head].append(rule)
        self._facts = facts
        self._questions: dict[tuple[Step, Term, bool], _Question] = {}
        self._agenda: list[tuple[int, int, int, _Walk]] = []
        self._tried: set[tuple[object, ...]] = set()
        self._order = count()

    def search(self, step: Step, start: Term, end: Term) -> Iterator[Derivation | None]:
        """Yields None for each piece of work, and then the derivation if there is one."""
        question = self._ask(step, start, single=False, depth=0)
        while self._agenda and end not in question.answers:
            walk = heappop(self._agenda)[-1]
            if walk.rest:
                self._continue(walk)
            else:
                self._conclude(walk)
            yield None
        if end in question.answers:
            yield question.answers[end]

    def _ask(self, step: Step, start: Term, single: bool, depth: int) -> _Question:
        if question := self._questions.get((step, start, single)):
            return question
        question = self._questions[step, start, single] = _Question(step, start, single, depth)
        for end in self._facts.ends(step, start):
            self._schedule(_Walk(question, None, (), (start, end)))
        for rule in self._rules[step.property]:
            body, starts = rule.body, [start]
            if rule.transitive and single:
                continue
            if step.backwards and rule.cls is not None:
                starts = [*self._facts.nodes()] if start == rule.cls else []
            elif step.backwards and not rule.mutual:
                body = tuple(part.reversed() for part in reversed(body))
            for node in starts:
                # Going on along a path is free: it reads as one step, however long.
                self._schedule(
                    _Walk(question, rule, body, (node,), cost=0 if rule.transitive else 2)
                )
        return question

    def _continue(self, walk: _Walk) -> None:
        question, rule, rest, nodes, taken, _ = walk
        assert rule is not None
        key = (question, rule, len(rest), nodes[-1])
        if key in self._tried:
            return
        self._tried.add(key)
        if rule.transitive:
            single, deeper = bool(taken), False
        else:
            single = question.single and rule.copies
            deeper = bool(taken) and rule.axiom is not None
        part = self._ask(rest[0], nodes[-1], single, question.depth + deeper)
        part.waiting.append(walk)
        for end, derivation in part.answers.items():
            self._advance(walk, end, derivation)

    def _advance(self, walk: _Walk, end: Term, derivation: Derivation) -> None:
        question, rule, rest, nodes, taken, cost = walk
        cost += derivation.cost
        self._schedule(_Walk(question, rule, rest[1:], (*nodes, end), (*taken, derivation), cost))

    def _conclude(self, walk: _Walk) -> None:
        question, rule, _, nodes, taken, cost = walk
        (link, backwards), start, end = question.step, question.start, nodes[-1]
        if rule and rule.mutual:
            if end != start:
                return
            end = nodes[1]
        elif rule and rule.cls is not None:
            end = nodes[0] if backwards else rule.cls
        if end in question.answers:
            return
        statement = (end, link, start) if backwards else (start, link, end)
        derivation = Derivation(statement, cost, rule, taken[::-1] if backwards else taken)
        question.answers[end] = derivation
        for waiting in question.waiting:
            self._advance(waiting, end, derivation)

    def _schedule(self, walk: _Walk) -> None:
        heappush(self._agenda, (walk.question.depth, walk.cost, next(self._order), walk))
