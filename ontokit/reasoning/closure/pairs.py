"""Sets of (subject, object) pairs, as sorted arrays of `subject << 32 | object`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Pairs = NDArray[np.int64]
Ids = NDArray[np.int64]

EMPTY: Pairs = np.empty(0, np.int64)
_LOW = (1 << 32) - 1
_SLICE = 1 << 20  # Matches that a join holds at once, before repeats are dropped.


class TooMany(Exception):
    """A result would have more pairs than there is room for."""


def pack(subjects: Ids, objects: NDArray[np.integer] | int) -> Pairs:
    return subjects << 32 | objects


def subjects(pairs: Pairs) -> Ids:
    return pairs >> 32


def objects(pairs: Pairs) -> Ids:
    return pairs & _LOW


def scramble(numbers: NDArray[np.integer]) -> NDArray[np.uint64]:
    """A cheap hash that never gives two numbers the same value."""
    mixed = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ mixed >> 32) * np.uint64(0xD6E8FEB86659FD93)


def flip(pairs: Pairs) -> Pairs:
    flipped = pack(objects(pairs), subjects(pairs))
    flipped.sort()
    return flipped


def union(parts: Iterable[Pairs]) -> Pairs:
    """Sorts and drops repeats, several times as fast as `np.unique`, which hashes."""
    pairs = np.concatenate([EMPTY, *parts])
    pairs.sort()
    first = np.ones(len(pairs), bool)
    np.not_equal(pairs[1:], pairs[:-1], out=first[1:])
    return pairs if first.all() else pairs[first]


def without(pairs: Pairs, known: Pairs) -> Pairs:
    return pairs[~contains(known, pairs)] if len(known) else pairs


def contains(known: Pairs, pairs: Pairs) -> NDArray[np.bool_]:
    """Which of `pairs`, in any order, are among the sorted `known`."""
    if not len(known):
        return np.zeros(len(pairs), bool)
    found: NDArray[np.bool_] = known.take(known.searchsorted(pairs), mode="clip") == pairs
    return found


def values_of(pairs: Pairs, subject: int) -> Ids:
    """The objects of one subject."""
    low, high = pairs.searchsorted([subject << 32, subject + 1 << 32])
    return objects(pairs[low:high])


def join(left: Pairs, rights: Iterable[Pairs], room: int) -> Pairs:
    """(x, z) for each (x, y) of `left` and (y, z) in one of `rights`."""
    found = []
    for right in rights:
        size = 0
        for part in _matches(left, right):
            found.append(part)
            # The first subject is not counted: the slice before may have found the same pairs.
            size += len(part) - int(part.searchsorted(part[0] | _LOW, "right"))
            if size > room:
                raise TooMany
    return found[0] if len(found) == 1 else union(found)


def _matches(left: Pairs, right: Pairs) -> Iterator[Pairs]:
    if not len(left) or not len(right):
        return
    starts, counts = _spans(objects(left), right)
    ends = counts.cumsum()
    cuts = ends.searchsorted(np.arange(0, ends[-1], _SLICE), "right").tolist()
    for low, high in pairwise(dict.fromkeys([*cuts, len(left)])):
        count, end = counts[low:high], ends[low:high]
        shifts = starts[low:high] - end + count
        rows = np.arange(end[0] - count[0], end[-1]) + shifts.repeat(count)
        yield union([(left[low:high] & ~_LOW).repeat(count) | objects(right[rows])])


def _spans(keys: Ids, right: Pairs) -> tuple[Ids, Ids]:
    """Where the pairs with each of these subjects start in `right`, and how many there are."""
    size = int(keys.max()) + 1
    if 16 * len(keys) < size + len(right):
        starts = right.searchsorted(keys << 32)
        return starts, right.searchsorted(keys + 1 << 32) - starts
    # With this many keys, a table of all subjects is cheaper than a search for each.
    counts = np.bincount(subjects(right), minlength=size)
    return (counts.cumsum() - counts).take(keys), counts.take(keys)


class _Run:
    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs

    @cached_property
    def flipped(self) -> Pairs:
        return flip(self.pairs)


class PairSet:
    """A growing set of pairs, kept as a few sorted runs so that a small addition costs little."""

    def __init__(self, given: Pairs = EMPTY) -> None:
        self.additions = [given]
        self.size = len(given)
        self._runs = [_Run(given)]

    def add(self, pairs: Pairs) -> Pairs:
        """Add sorted pairs, and return those that are new."""
        for run in self._runs:
            pairs = without(pairs, run.pairs)
        if len(pairs):
            self.additions.append(pairs)
            self.size += len(pairs)
            merged = [pairs]
            while self._runs and len(self._runs[-1].pairs) <= 4 * sum(map(len, merged)):
                merged.append(self._runs.pop().pairs)
            self._runs.append(_Run(union(merged) if len(merged) > 1 else pairs))
        return pairs

    def whole(self) -> Pairs:
        return self._runs[0].pairs if len(self._runs) == 1 else union(self.runs())

    def runs(self, flipped: bool = False) -> list[Pairs]:
        return [run.flipped if flipped else run.pairs for run in self._runs]
