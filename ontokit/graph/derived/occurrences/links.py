"""Carries links from mentions to their occurrences, and sets aside those that cannot hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ontokit.corpus.periods import bounds
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink, spelt
from ontokit.graph.rdf.iris import OCCURRENCE
from ontokit.graph.store.journal_files import digest
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.orders import Orders
from ontokit.reasoning.lifting.type_links import Link

# A link between two mentions, its confidence, and the independent source that has it.
Stated = tuple[str, str, str, float, str]


def lifted(
    stated: Iterable[Stated], occurrence_of: Mapping[str, Occurrence], ontology: Ontology
) -> list[OccurrenceLink]:
    """The links between occurrences. Of those that form a cycle, the least supported conflicts."""
    entailment = Entailment(ontology.axioms, ontology.relations.values())
    sources: dict[Link, set[str]] = defaultdict(set)
    confidences: dict[Link, float] = {}
    for head, relation, tail, confidence, source in stated:
        # An occurrence goes by its first mention here, so that its name never breaks a tie.
        link = Link(occurrence_of[head].mentions[0], relation, occurrence_of[tail].mentions[0])
        link = entailment.canonical(link)
        sources[link].add(source)
        confidences[link] = max(confidence, confidences.get(link, 0))

    def rank(link: Link) -> tuple[int, float, Link]:
        return -len(sources[link]), -confidences[link], link

    conflicts = dict(_Contradictions(entailment, occurrence_of).among(sources, rank))
    found = []
    for link in sorted(sources):
        # That an event is at the same time as itself is neither news nor a contradiction.
        if link.head != link.tail or link in conflicts:
            ends = occurrence_of[link.head].iri, link.relation, occurrence_of[link.tail].iri
            iri = f"{OCCURRENCE}{digest(' '.join(ends).encode())}_link"
            found.append(OccurrenceLink(iri, *ends, len(sources[link]), conflicts.get(link)))
    return found


class _Contradictions:
    def __init__(self, entailment: Entailment, occurrence_of: Mapping[str, Occurrence]) -> None:
        self._entailment, self._occurrence_of = entailment, occurrence_of

    def among(
        self, links: Iterable[Link], rank: Callable[[Link], Any]
    ) -> Iterator[tuple[Link, str]]:
        """Each link that cannot hold, given those that rank before it, with the reason."""
        possible = []
        for link in links:
            if reason := self._impossible(link):
                yield link, reason
            elif link.head != link.tail:
                possible.append(link)
        orders = Orders(self._entailment)
        for link in sorted(self._on_cycles(possible), key=rank):
            if path := orders.conflict(link):
                yield link, f"it closes a cycle with {', '.join(map(self._spelt, path))}"
            else:
                orders.add(link)

    def _impossible(self, link: Link) -> str | None:
        if link.head == link.tail:
            implied = self._entailment[link.relation, True]
            is_order = any(relation in self._entailment.orders for relation, _ in implied)
            return "its two mentions are of one occurrence" if is_order else None
        # A story's date is no more than a day on which a long event, such as a war, was going on.
        ends = self._occurrence_of[link.head], self._occurrence_of[link.tail]
        if not ends[0].time_basis == ends[1].time_basis == "stated":
            return None
        head, tail = ends[0].time, ends[1].time
        if head and tail and (first := bounds(head)) and (second := bounds(tail)):
            implied = self._entailment[link.relation, True]
            is_later, is_earlier = first[0] > second[1], first[1] < second[0]
            if (is_later and (OK.before.value, True) in implied) or (
                is_earlier and (OK.before.value, False) in implied
            ):
                return f"their dates are {head} and {tail}"
        return None

    def _on_cycles(self, links: list[Link]) -> list[Link]:
        """The few links that lie on a cycle of any kind, found without a search from each."""
        import numpy as np
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        numbers: dict[str, int] = {}
        ends = [[numbers.setdefault(x, len(numbers)) for x in (k.head, k.tail)] for k in links]
        ways = {relation: self._ways(relation) for relation in {link.relation for link in links}}
        steps = [
            pair if forwards else pair[::-1]
            for link, pair in zip(links, ends, strict=True)
            for forwards in ways[link.relation]
        ]
        if not steps:
            return []
        graph = coo_array((np.ones(len(steps)), np.transpose(steps)), shape=[len(numbers)] * 2)
        part = connected_components(graph, connection="strong")[1].tolist()
        return [link for link, (a, b) in zip(links, ends, strict=True) if part[a] == part[b]]

    def _ways(self, relation: str) -> set[bool]:
        """The directions in which a link is a step of an order or of an equivalence."""
        entailment = self._entailment
        implied = entailment.implied(Link("head", relation, "tail"))
        if any(each.relation in entailment.equivalences for each in implied):
            return {True, False}
        return {each.head == "head" for each in implied if each.relation in entailment.orders}

    def _spelt(self, link: Link) -> str:
        head, tail = self._occurrence_of[link.head], self._occurrence_of[link.tail]
        return spelt(head.iri, link.relation, tail.iri)
