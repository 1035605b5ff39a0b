"""Average-link agglomeration of mentions, over the pairs that were scored."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ontokit.coreference.arrays import components
from ontokit.coreference.batch import Batch
from ontokit.coreference.casts import Cast
from ontokit.coreference.circumstances import Setting
from ontokit.coreference.decisions import Sides, are_separated
from ontokit.coreference.summaries import Key
from ontokit.coreference.words import Floats, Ints

# A pair that was not scored counts as 0 until there are this many, so that one pair cannot join
# two large clusters. Beyond that it is left out, as most pairs of a large story must be.
_ENOUGH = 8


class Join(NamedTuple):
    """The best pair of mentions between two clusters, and the clusters' mean score."""

    first: int
    second: int
    score: float


class _Link(NamedTuple):
    total: float
    pairs: int
    best: tuple[float, int, int]

    def joined(self, other: "_Link") -> "_Link":
        return _Link(self.total + other.total, self.pairs + other.pairs, max(self.best, other.best))


@dataclass(slots=True)
class _Cluster:
    setting: Setting
    cast: Cast
    sides: Sides
    people: frozenset[tuple[str, ...]]  # the full names of its patients
    links: dict[int, _Link]
    size: int = 1


def joins(
    batch: Batch,
    pairs: tuple[Ints, Ints],
    scores: Floats,
    threshold: float,
    sides: Mapping[Key, Sides],
) -> Iterator[Join]:
    """The steps that make the clusters."""
    first, second = pairs
    # A mean reaches the threshold only if a pair does, so each such component stands alone.
    strong = scores >= threshold
    labels = components(len(batch.keys), first[strong], second[strong])
    inside = np.flatnonzero(labels[first] == labels[second])
    inside = inside[np.lexsort((second[inside], first[inside], labels[first[inside]]))]

    def alone(mention: int) -> _Cluster:
        own_sides = sides.get(batch.keys[mention], {})
        name = batch.profiles[mention].people
        people = frozenset([name] if len(name) > 1 else [])
        return _Cluster(batch.setting(mention), batch.cast(mention), own_sides, people, {})

    for own in np.split(inside, np.flatnonzero(np.diff(labels[first[inside]])) + 1):
        ones, others = first[own].tolist(), second[own].tolist()
        clusters = {mention: alone(mention) for mention in {*ones, *others}}
        for a, b, score in zip(ones, others, scores[own].tolist(), strict=True):
            clusters[a].links[b] = clusters[b].links[a] = _Link(score, 1, (score, a, b))
        yield from _agglomerate(clusters, threshold)


def _agglomerate(clusters: dict[int, _Cluster], threshold: float) -> Iterator[Join]:
    def mean(a: int, b: int) -> float:
        link = clusters[a].links[b]
        return link.total / max(link.pairs, min(clusters[a].size * clusters[b].size, _ENOUGH))

    queue = [
        (-link.total, a, b)
        for a, cluster in clusters.items()
        for b, link in cluster.links.items()
        if a < b and link.total >= threshold
    ]
    heapq.heapify(queue)
    while queue:
        queued, a, b = heapq.heappop(queue)
        if a not in clusters or b not in clusters or (score := mean(a, b)) < threshold:
            continue
        if score < -queued:  # One of the two has grown since.
            heapq.heappush(queue, (-score, a, b))
            continue
        if len(clusters[a].links) < len(clusters[b].links):
            a, b = b, a
        kept, gone = clusters[a], clusters[b]
        link = kept.links[b]
        if are_separated(kept.sides, gone.sides) or kept.setting.contradicts(gone.setting):
            continue
        # A late report may tell of one person's death or arrest as if it were news.
        if kept.people.isdisjoint(gone.people) and kept.setting.is_remote(gone.setting):
            continue
        if kept.cast.differs(gone.cast):
            continue
        yield Join(link.best[1], link.best[2], score)
        kept.setting.absorb(gone.setting)
        kept.cast.absorb(gone.cast)
        kept.people |= gone.people
        kept.sides, kept.size = kept.sides | gone.sides, kept.size + gone.size
        del clusters[b], kept.links[b], gone.links[a]
        for other, link in gone.links.items():
            del clusters[other].links[b]
            both = link.joined(kept.links[other]) if other in kept.links else link
            kept.links[other] = clusters[other].links[a] = both
            if (score := mean(a, other)) >= threshold:
                heapq.heappush(queue, (-score, min(a, other), max(a, other)))
