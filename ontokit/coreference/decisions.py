"""What a user has said of mentions: that they are one occurrence, or that they are not."""

from collections.abc import Collection, Container, Iterable, Iterator
from typing import Literal

import msgspec
from scipy.cluster.hierarchy import DisjointSet

from ontokit.coreference.summaries import Key

Together = Iterable[Collection[Key]]
Apart = Iterable[Iterable[Collection[Key]]]
# For each separation that a mention or a cluster is part of, the side that it is on.
Sides = dict[int, int]


class Step(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Two mentions that joined their clusters. `score` is the mean for the two clusters."""

    first: Key
    second: Key
    reason: Literal["similar", "copy", "decision"]
    score: float = 1.0


def sides_of(apart: Apart) -> dict[Key, Sides]:
    """The numbers do not depend on the order in which the separations are given."""
    sides: dict[Key, Sides] = {}
    for number, separation in enumerate(sorted(sorted(map(sorted, each)) for each in apart)):
        for side, keys in enumerate(separation):
            for key in keys:
                sides.setdefault(key, {})[number] = side
    return sides


def are_separated(first: Sides, second: Sides) -> bool:
    fewer, more = (first, second) if len(first) < len(second) else (second, first)
    return any(more.get(number, side) != side for number, side in fewer.items())


def decided_steps(together: Together, known: Container[Key]) -> list[Step]:
    groups = sorted(sorted({key for key in keys if key in known}) for keys in together)
    return [Step(keys[0], key, "decision") for keys in groups for key in keys[1:]]


def replayed(steps: Iterable[Step], sides: dict[Key, Sides]) -> Iterator[Step]:
    """The steps that join two clusters which no separation keeps apart, in their order."""
    clusters, joined = DisjointSet(), dict[Key, Sides]()
    for step in steps:
        clusters.add(step.first)
        clusters.add(step.second)
        roots = clusters[step.first], clusters[step.second]
        ours, theirs = (joined.get(root) or sides.get(root, {}) for root in roots)
        if not are_separated(ours, theirs) and clusters.merge(*roots):
            joined[clusters[step.first]] = ours | theirs
            yield step
