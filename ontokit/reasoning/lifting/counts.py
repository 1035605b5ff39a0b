"""Lifts links between mentions to links between their types (OntoED's class-to-class linking).

Lifting every link would put everything before everything. Here a link needs the support of more
documents than chance would give it, and is flagged if it closes a cycle. Documents are counted, and
not links, because the links of one document are far from independent.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from math import comb
from typing import Self

from ontokit.corpus import Document, Event
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.orders import Orders
from ontokit.reasoning.lifting.type_links import Link

MIN_SUPPORT = 5  # Fewer documents could not settle a direction at LEVEL.
MIN_LIFT = 1.5  # Support over chance. In a large corpus, the slightest lean is significant.
MIN_ODDS = 2  # Support over that of the opposite direction.
LEVEL = 0.05  # The false discovery rate, and the level of the test of direction.
EXAMPLES = 3


@dataclass(frozen=True)
class Correlation:
    """A learned link between two types, with the counts behind it.

    Of the `together` documents that have links and both types, `support` have this link more
    often than its reverse, and `against` less often. Shuffling the types among the mentions would
    give a support of `expected`, and this much or more with probability `p_value`.
    """

    head: str
    relation: str
    tail: str
    support: int
    against: int
    together: int
    expected: float
    p_value: float
    examples: tuple[Link, ...]  # Links between mentions, from the first few documents in support.
    # The links, asserted or surer, with which this one closes a cycle. Most have none.
    conflict: tuple[Link, ...] = ()

    @property
    def link(self) -> Link:
        return Link(self.head, self.relation, self.tail)

    @property
    def truth(self) -> float:
        """How likely the link is in one more such document, by Laplace's rule of succession."""
        return (self.support + 1) / (self.together + 2)


@dataclass
class Mentions:
    """One document's mentions, each with its types, and the links between them."""

    types: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    links: list[Link] = field(default_factory=list)

    def read(
        self,
        document: Document,
        types: Mapping[str, str],
        relations: Mapping[str, str],
        name: Callable[[Event], str] = lambda event: f"{event.start}-{event.end}",
    ) -> Self:
        """Add what a record says. Names that are not in `types` or `relations` are left out."""
        names = {event.id: name(event) for event in document.events}
        for event in document.events:
            if event.type and event.type in types:
                self.types[names[event.id]].add(types[event.type])
        known = (link for link in document.relations if link.type in relations)
        self.links += [Link(names[r.head], relations[r.type], names[r.tail]) for r in known]
        return self


class Tally:
    """Counts links in one pass over the documents, and then lifts the significant ones."""

    def __init__(self, entailment: Entailment) -> None:
        self.entailment = entailment
        self.documents = 0
        self._mentions: dict[str, dict[int, int]] = defaultdict(dict)  # By type and document.
        self._density: dict[str, dict[int, float]] = defaultdict(dict)  # By relation and document.
        self._support: Counter[Link] = Counter()
        self._examples: dict[Link, list[Link]] = defaultdict(list)
        self._small: set[int] = set()

    def add(self, mentions: Mentions) -> None:
        """Count one document. One without links is skipped, as it may never have been labelled."""
        types = mentions.types
        typed = (
            x for x in mentions.links if x.head != x.tail and x.head in types and x.tail in types
        )
        if not (links := {link for stated in typed for link in self.entailment.implied(stated)}):
            return
        number, pairs = self.documents, comb(len(types), 2)
        self.documents += 1
        if pairs == 1:
            self._small.add(number)
        for name, count in Counter(name for each in types.values() for name in each).items():
            self._mentions[name][number] = count
        for relation, count in Counter(link.relation for link in links).items():
            self._density[relation][number] = min(count / pairs, 1)
        votes: dict[Link, list[Link]] = defaultdict(list)
        for link in links:
            for head, tail in product(types[link.head], types[link.tail]):
                if head != tail:
                    votes[self.entailment.canonical(Link(head, link.relation, tail))].append(link)
        for link, sources in votes.items():
            if len(sources) > len(votes.get(_reverse(link), ())):
                self._support[link] += 1
                if self._support[link] <= EXAMPLES:
                    self._examples[link].append(min(sources))

    def lift(self, asserted: Iterable[Link] = ()) -> list[Correlation]:
        """The links with enough support, surest first. Those with no `conflict` form no cycle."""
        orders = Orders(self.entailment)
        for link in asserted:
            orders.add(link)
        lifted = []
        for found in self._significant():
            if not (conflict := orders.conflict(found.link)):
                orders.add(found.link)
            lifted.append(replace(found, conflict=conflict))
        return lifted

    def _significant(self) -> list[Correlation]:
        """Benjamini and Hochberg's procedure, over every link that could have had the support."""
        # For each type, the documents that have it, as a bit set.
        sets = [sum(1 << number for number in found) for found in self._mentions.values()]
        pairs = sum((a & b).bit_count() >= MIN_SUPPORT for a, b in combinations(sets, 2))
        tests = pairs * sum(1 if r in self.entailment.symmetric else 2 for r in self._density)
        found = sorted(self._candidates(), key=lambda each: (each.p_value, -each.truth, each.link))
        passed = (n for n, each in enumerate(found, 1) if each.p_value <= LEVEL * n / tests)
        return found[: max(passed, default=0)]

    def _candidates(self) -> Iterator[Correlation]:
        from scipy.special import bdtrc  # bdtrc(k - 1, n, p) is P(at least k successes in n).

        density = {relation: self._pooled(shares) for relation, shares in self._density.items()}
        for link, support in self._support.items():
            against = self._support[_reverse(link)]
            if support < max(MIN_SUPPORT, MIN_ODDS * against):
                continue
            if bdtrc(support - 1, support + against, 0.5) > LEVEL:
                continue
            heads, tails = self._mentions[link.head], self._mentions[link.tail]
            both, shares = heads.keys() & tails.keys(), density[link.relation]
            # By chance some pair of the two types is linked, and either direction is as likely.
            expected = sum(1 - (1 - shares.get(n, 0)) ** (heads[n] * tails[n]) for n in both)
            expected /= 1 if link.relation in self.entailment.symmetric else 2
            if support >= MIN_LIFT * expected:
                p_value = float(bdtrc(support - 1, len(both), expected / len(both)))
                examples = tuple(self._examples[link])
                yield Correlation(*link, support, against, len(both), expected, p_value, examples)

    def _pooled(self, shares: dict[int, float]) -> dict[int, float]:
        """Documents with only two mentions share one density, since each alone says too little."""
        total = sum(shares.get(number, 0) for number in self._small)
        return shares | dict.fromkeys(self._small, total / max(len(self._small), 1))


def _reverse(link: Link) -> Link:
    return Link(link.tail, link.relation, link.head)
