"""Looks up numbered triples by pattern, so that a closure of files can prove what it found."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Quad

from ontokit.reasoning.closure.table import Rows, Terms


class Lookup:
    """`lookup(subject, predicate, object)` gives the triples that fit, where None fits all."""

    def __init__(self, terms: Terms, rows: Rows) -> None:
        self._terms, self._rows = terms, rows
        self._sorted = cache(self._sort)

    def __call__(self, *pattern: object) -> Iterator[Quad]:
        # A subject narrows most, and a predicate least.
        wanted = [(i, self._terms[pattern[i]]) for i in (0, 2, 1) if pattern[i] is not None]
        rows = self._rows
        for column, number in wanted[:1]:
            order, keys = self._sorted(column)
            low, high = keys.searchsorted(np.array([number, number + 1], keys.dtype))
            rows = rows.take(order[low:high], axis=0)
        for column, number in wanted[1:]:
            rows = rows[rows[:, column] == number]
        return self._terms.quads(rows) if len(rows) else iter(())

    def _sort(self, column: int) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
        order = self._rows[:, column].argsort(kind="stable")
        return order, self._rows[:, column].take(order)
