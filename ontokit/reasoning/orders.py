"""Tells whether one more link would close a cycle."""

from collections import defaultdict

from ontokit.ontology.index import reach
from ontokit.reasoning.type_links import Link
from ontokit.reasoning.wording import Wording


class Orders:
    """Keeps every directed relation free of cycles, with equivalent types taken as one."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._next: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._same: dict[str, set[str]] = defaultdict(set)

    def add(self, link: Link) -> None:
        for head, relation, tail in self._wording.implied(link):
            if relation in self._wording.equivalences:
                self._same[head].add(tail)
                self._same[tail].add(head)
            elif relation not in self._wording.symmetric:
                self._next[relation][head].add(tail)

    def admits(self, link: Link) -> bool:
        for head, relation, tail in self._wording.implied(link):
            if relation in self._wording.equivalences:
                ways = (
                    (self._leads(r, head, tail), self._leads(r, tail, head)) for r in self._next
                )
                if any(there != back for there, back in ways):
                    return False
            elif relation not in self._wording.symmetric and self._leads(relation, tail, head):
                return False
        return True

    def _leads(self, relation: str, start: str, end: str) -> bool:
        steps = self._next[relation]
        return end in reach([start], lambda node: steps[node] | self._same[node])
