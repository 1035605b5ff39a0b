"""`owl:sameAs` without its n² links: rules see one name of each thing, and the rest come last."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ontokit.ontology.vocabulary import OWL, RDF
from ontokit.reasoning.closure.pairs import (
    EMPTY,
    Ids,
    Pairs,
    TooMany,
    contains,
    flip,
    join,
    objects,
    pack,
    subjects,
    union,
    without,
)
from ontokit.reasoning.closure.table import Rows, Terms, pairs_by_predicate, rows_of

# A thing with more names than this is wide: only its first name gets all that follows about it.
MOST_NAMES = 100


class Equality:
    """A union-find forest over the terms' numbers. Literals are never merged."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._first: Ids = EMPTY

    def __bool__(self) -> bool:
        """Whether anything has two names."""
        return bool(len(self._first))

    def first(self, numbers: Ids) -> Ids:
        """The name that stands for each of these."""
        return self._firsts().take(numbers) if self else numbers

    def canonical(self, pairs: Pairs) -> Pairs:
        """The pairs under their first names."""
        return union([self._renamed(pairs)]) if self else pairs

    def outdated(self, pairs: Pairs) -> Pairs:
        """The new form of those pairs that have a name which is no longer the first."""
        renamed = self._renamed(pairs)
        return renamed.compress(renamed != pairs)

    def merge(self, pairs: Pairs) -> bool:
        """Make the two names of each pair one thing, and say whether any were two."""
        if not len(pairs):
            return False
        ones, others = self.first(subjects(pairs)), self.first(objects(pairs))
        apart = (ones != others) & self._terms.are_nodes(ones) & self._terms.are_nodes(others)
        if not apart.any():
            return False
        first = self._firsts()
        while apart.any():
            ones, others = ones[apart], others[apart]
            np.minimum.at(first, np.maximum(ones, others), np.minimum(ones, others))
            while not np.array_equal(higher := first.take(first), first):
                first = higher
            ones, others = first.take(ones), first.take(others)
            apart = ones != others
        self._first = first
        return True

    def names(self) -> Pairs:
        """(first name, name) for every name of the things that have several."""
        others = np.flatnonzero(self._first != np.arange(len(self._first)))
        firsts = self._first.take(others)
        return union([pack(firsts, others), pack(firsts, firsts)])

    def wide(self) -> Ids:
        """The first names of the things that have more than `MOST_NAMES`."""
        return np.flatnonzero(np.bincount(self._first) > MOST_NAMES)

    def spelt_out(self, given: Rows, inferred: Mapping[int, Pairs], room: int) -> Iterator[Rows]:
        """What is new under every name, given what was inferred under the first ones."""
        names, same, a = self.names(), self._terms[OWL.sameAs], self._terms[RDF.type]
        is_wide = contains(self.wide(), subjects(names))
        narrow, wide = names[~is_wide], names[is_wide]
        merged = np.zeros(len(self._terms), bool)
        merged[objects(names)] = True
        stated = pairs_by_predicate(given[merged.take(given[:, 0]) | merged.take(given[:, 2])])
        for predicate in sorted({*stated, *inferred, same}):
            known, found = stated.get(predicate, EMPTY), inferred.get(predicate, EMPTY)
            touched = merged.take(subjects(found)) | merged.take(objects(found))
            pairs = self.canonical(union([known, found[touched]]))
            if predicate == same:
                pairs = union([pairs, self.canonical(names)])
            pairs = flip(_with_names(pairs, narrow, room))
            pairs = flip(_with_names(pairs, names if predicate == a else narrow, room))
            if predicate == same:
                pairs = union([pairs, wide, flip(wide)])
                pairs = pairs[subjects(pairs) != objects(pairs)]
            pairs = np.concatenate([found[~touched], without(pairs, known)])
            if (room := room - len(pairs)) < 0:
                raise TooMany
            yield rows_of(predicate, pairs)

    def _firsts(self) -> Ids:
        if len(self._first) < len(self._terms):
            self._first = np.append(self._first, np.arange(len(self._first), len(self._terms)))
        return self._first

    def _renamed(self, pairs: Pairs) -> Pairs:
        return pack(self.first(subjects(pairs)), self.first(objects(pairs)))


def sharing_keys(keys: Sequence[Pairs], room: int) -> Pairs:
    """Links that join the subjects which share an object in every one of `keys`: n - 1 for n."""
    holders, values = subjects(keys[0]), objects(keys[0])
    for key in keys[1:]:
        found = join(pack(np.arange(len(holders)), holders), [key], room)
        rows = subjects(found)
        holders = holders.take(rows)
        values = np.unique(pack(values.take(rows), objects(found)), return_inverse=True)[1]
    ordered = union([pack(values, holders)])
    alike = subjects(ordered[1:]) == subjects(ordered[:-1])
    return union([pack(objects(ordered[:-1][alike]), objects(ordered[1:][alike]))])


def _with_names(pairs: Pairs, names: Pairs, room: int) -> Pairs:
    """The pairs, and the same again for each further name of their objects."""
    return union([pairs, join(pairs, [names], room + len(pairs) + len(names))])
