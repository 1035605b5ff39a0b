"""Finds the cycle that one more link would close."""

from collections import defaultdict

from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.type_links import Link

# For each node, the nodes one step away, each with the link that gives the step.
_Steps = dict[str, dict[str, Link]]


class Orders:
    """The links so far in each order, with equivalent types taken as one."""

    def __init__(self, entailment: Entailment) -> None:
        self._entailment = entailment
        self._next: dict[str, _Steps] = defaultdict(lambda: defaultdict(dict))
        self._same: _Steps = defaultdict(dict)

    def add(self, link: Link) -> None:
        for head, relation, tail in self._entailment.implied(link):
            if relation in self._entailment.equivalences:
                self._same[head].setdefault(tail, link)
                self._same[tail].setdefault(head, link)
            elif relation in self._entailment.orders:
                self._next[relation][head].setdefault(tail, link)

    def conflict(self, link: Link) -> tuple[Link, ...]:
        """A shortest path of links with which `link` would close a cycle, or else none."""
        for head, relation, tail in sorted(self._entailment.implied(link)):
            if relation in self._entailment.equivalences:
                for other in sorted(self._next):
                    there, back = self._path(other, head, tail), self._path(other, tail, head)
                    if bool(there) != bool(back):
                        return there or back
            elif relation in self._entailment.orders and (back := self._path(relation, tail, head)):
                return back
        return ()

    def _path(self, relation: str, start: str, end: str) -> tuple[Link, ...]:
        paths: dict[str, tuple[Link, ...]] = {start: ()}
        reached = [start]
        for node in reached:
            for other, link in sorted((self._same[node] | self._next[relation][node]).items()):
                if other not in paths:
                    paths[other] = (*paths[node], link)
                    reached.append(other)
        return paths.get(end, ())
