"""Searches for a derivation outwards from a statement's own terms, without closing the graph.

Every rule describes a walk, so this is Earley's parsing algorithm, with the graph as the
text. What lies beyond a node is found once and shared, which keeps a transitive path linear.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from pyoxigraph import Literal

from ontokit.ontology.literals import same_value
from ontokit.ontology.vocabulary import OWL, Node
from ontokit.reasoning.proofs.facts import Facts
from ontokit.reasoning.proofs.proof import Term
from ontokit.reasoning.walks import Rule, Step, backwards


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

    def answer(self, end: Term) -> Derivation | None:
        if isinstance(end, Literal):
            return next((x for value, x in self.answers.items() if same_value(value, end)), None)
        return self.answers.get(end)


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

    def __init__(self, rules: Callable[[Node], Iterable[Rule]], facts: Facts) -> None:
        self._rules, self._facts = rules, facts  # The rules that give each property.
        self._goals: dict[tuple[Step, Term, bool], _Goal] = {}
        self._agenda: list[tuple[int, int, int, _Walk]] = []
        self._tried: set[tuple[object, ...]] = set()
        self._order = count()

    def search(self, step: Step, start: Term, end: Term) -> Iterator[Derivation | None]:
        """Yields None for each piece of work, and then the derivation if there is one."""
        goal = self._predict(step, start, single=False, depth=0)
        while self._agenda and not goal.answer(end):
            walk = heappop(self._agenda)[-1]
            if walk.rest:
                self._continue(walk)
            else:
                self._complete(walk)
            yield None
        if found := goal.answer(end):
            yield found

    def _predict(self, step: Step, start: Term, single: bool, depth: int) -> _Goal:
        if goal := self._goals.get((step, start, single)):
            return goal
        goal = self._goals[step, start, single] = _Goal(step, start, single, depth)
        for end in self._facts.ends(step, start):
            self._schedule(_Walk(goal, None, (), (start, end)))
        for rule in self._rules(step.property):
            if rule.transitive and single:
                continue
            body = rule.body
            if step.backwards and rule.turn:
                body = body[rule.turn :] + body[: rule.turn]
            elif step.backwards and rule.value is None and not rule.keys:
                body = backwards(body)
            for node in self._starts(rule, step, start):
                # Extending a transitive path costs nothing, as a proof shows it as one step.
                self._schedule(_Walk(goal, rule, body, (node,), cost=0 if rule.transitive else 2))
        return goal

    def _starts(self, rule: Rule, step: Step, start: Term) -> Iterable[Term]:
        """Where a rule's walk may begin. One with a fixed object is always walked forwards."""
        if not step.backwards or rule.value is None:
            return [start] if rule.subject in (None, start) else []
        if not same_value(start, rule.value):
            return []
        return self._facts.nodes() if rule.subject is None else [rule.subject]

    def _continue(self, walk: _Walk) -> None:
        goal, rule, rest, nodes, taken, _ = walk
        assert rule is not None
        key = (goal, rule, len(rest), nodes[-1], _far_end(walk))
        if key in self._tried:
            return
        self._tried.add(key)
        if rule.transitive:
            single, deeper = bool(taken), False
        else:
            single = goal.single and rule.copies
            deeper = bool(taken) and rule.axiom is not None and nodes[-1] != goal.start
        move = Step(rest[0].property, rest[0].backwards)
        part = self._predict(move, nodes[-1], single, goal.depth + int(deeper))
        part.waiting.append(walk)
        for end, derivation in part.answers.items():
            self._advance(walk, end, derivation)

    def _advance(self, walk: _Walk, end: Term, derivation: Derivation) -> None:
        goal, rule, rest, nodes, taken, cost = walk
        if rest[0].value is not None:
            if not rest[0].admits(end):
                return
            end = nodes[-1]
        if rule and rule.keys:
            leg = 2 * len(rule.keys[0])  # From x to y, or from y back to x.
            if len(nodes) % leg == 0 and len(nodes) > leg and end != nodes[-2 * leg]:
                return
        cost += derivation.cost
        self._schedule(_Walk(goal, rule, rest[1:], (*nodes, end), (*taken, derivation), cost))

    def _complete(self, walk: _Walk) -> None:
        goal, rule, _, nodes, taken, cost = walk
        link, is_backwards = goal.step.property, goal.step.backwards
        start, end = goal.start, nodes[-1]
        if rule and rule.turn and end != start:
            return
        if rule and rule.value is not None:
            end = nodes[0] if is_backwards else rule.value
        elif far := _far_end(walk):
            end = far
        # A name for itself says nothing, and literals are never merged.
        is_idle = start == end or Literal in (type(start), type(end))
        if end in goal.answers or (rule and link == OWL.sameAs and is_idle):
            return
        statement = (end, link, start) if is_backwards else (start, link, end)
        is_turned = is_backwards and rule and rule.value is None
        derivation = Derivation(statement, cost, rule, taken[::-1] if is_turned else taken)
        goal.answers[end] = derivation
        for waiting in goal.waiting:
            self._advance(waiting, end, derivation)

    def _schedule(self, walk: _Walk) -> None:
        heappush(self._agenda, (walk.goal.depth, walk.cost, next(self._order), walk))


def _far_end(walk: _Walk) -> Term | None:
    """The other end of the statement that a walk which comes back gives, once it is passed."""
    rule = walk.rule
    if not rule or not (rule.turn or rule.keys):
        return None
    if rule.keys:
        position = 2 * len(rule.keys[0])
    else:
        position = len(rule.body) - rule.turn if walk.goal.step.backwards else rule.turn
    return walk.nodes[position] if position < len(walk.nodes) else None
