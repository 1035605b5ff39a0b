"""Drops the links that stated dates contradict, alone or in a chain."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from math import inf

from ontokit.corpus import Relation
from ontokit.ontology import Ontology
from ontokit.population.times.periods import Period
from ontokit.reasoning.entailment import Entailment

# For each relation, the directions in which it says "no later than": True from head to tail.
Orders = Mapping[str, tuple[bool, ...]]


def temporal_orders(ontology: Ontology) -> Orders:
    """What the axioms make of each relation, in terms of the core's `before` and `equal`."""
    entailment = Entailment.by_name(ontology)
    orders = {}
    for name in ontology.relations:
        entailed = entailment[name, True]
        ways = tuple(way for way in (True, False) if {("before", way), ("equal", way)} & entailed)
        if ways:
            orders[name] = ways
    return orders


class Bounds:
    """The earliest and the latest day of each event, by the dates and the links taken so far."""

    def __init__(self, dates: Mapping[str, Period]) -> None:
        self._earliest = {event: period.first for event, period in dates.items()}
        self._latest = {event: period.last for event, period in dates.items()}
        self._later: dict[str, list[str]] = defaultdict(list)
        self._earlier: dict[str, list[str]] = defaultdict(list)

    def keep(self, links: Sequence[Relation], orders: Orders) -> tuple[Relation, ...]:
        """The links that fit, taken surest first. One with no confidence is a label, and stays."""
        if not self._earliest or max(self._earliest.values()) <= min(self._latest.values()):
            return tuple(links)  # One day is in every period, so no order can be wrong.
        vetoed = set()
        for link in sorted(
            links, key=lambda each: -inf if each.confidence is None else -each.confidence
        ):
            ends = link.head, link.tail
            steps = [ends if forward else ends[::-1] for forward in orders.get(link.type, ())]
            if all(self._may_precede(*step) for step in steps):
                for first, second in steps:
                    self._add(first, second)
            elif link.confidence is not None:
                vetoed.add(link)
        return tuple(link for link in links if link not in vetoed)

    def _may_precede(self, first: str, second: str) -> bool:
        return self._earliest.get(first, date.min) <= self._latest.get(second, date.max)

    def _add(self, first: str, second: str) -> None:
        self._later[first].append(second)
        self._earlier[second].append(first)
        _spread(first, self._earliest, self._later, max)
        _spread(second, self._latest, self._earlier, min)


def _spread(
    start: str,
    bounds: dict[str, date],
    steps: dict[str, list[str]],
    tighter: Callable[[date, date], date],
) -> None:
    """Passes the bound of `start` along `steps`, as far as it tightens the others'."""
    waiting = [start] if start in bounds else []
    while waiting:
        event = waiting.pop()
        for other in steps[event]:
            if other not in bounds or tighter(bounds[event], bounds[other]) != bounds[other]:
                bounds[other] = bounds[event]
                waiting.append(other)
