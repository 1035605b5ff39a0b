"""Finds the cycle that one more link would close."""

from collections import defaultdict

from ontokit.reasoning.lifting.type_links import Link
from ontokit.reasoning.wording import Wording

# For each node, the nodes one step away, each with the link that gives the step.
_Steps = dict[str, dict[str, Link]]


class Orders:
    """The order that each directed relation gives, with equivalent types taken as one."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._next: dict[str, _Steps] = defaultdict(lambda: defaultdict(dict))
        self._same: _Steps = defaultdict(dict)

    def add(self, link: Link) -> None:
        for head, relation, tail in self._wording.implied(link):
            if relation in self._wording.equivalences:
                self._same[head].setdefault(tail, link)
                self._same[tail].setdefault(head, link)
            elif relation not in self._wording.symmetric:
                self._next[relation][head].setdefault(tail, link)

    def conflict(self, link: Link) -> tuple[Link, ...]:
        """A shortest path of links with which `link` would close a cycle, or else none."""
        for head, relation, tail in sorted(self._wording.implied(link)):
            if relation in self._wording.equivalences:
                for other in sorted(self._next):
                    there, back = self._path(other, head, tail), self._path(other, tail, head)
                    if bool(there) != bool(back):
                        return there or back
            elif relation not in self._wording.symmetric and (
                back := self._path(relation, tail, head)
            ):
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
