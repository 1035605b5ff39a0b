"""Triples as rows of three numbered terms, and the way back to N-Triples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Triple

from ontokit.ontology.vocabulary import RDF
from ontokit.reasoning.pairs import pack, scramble

Rows = NDArray[np.uint32]  # Shape (triples, 3).
Mask = NDArray[np.bool_]

_BLOCK = 4096  # Lines. Few enough for each block to reuse the memory of the last.
_KINDS = {NamedNode: 0, BlankNode: 1, Literal: 2, Triple: 3}


class Terms:
    """Gives each term a number. No loop over triples runs in Python, for speed."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = defaultdict(count().__next__)
        self._terms: list[Any] = []
        self._spellings: NDArray[np.object_] = np.empty(0, object)
        self._kinds: NDArray[np.uint8] = np.empty(0, np.uint8)

    def __getitem__(self, term: object) -> int:
        return self._numbers[term]

    def read(self, triples: Iterable[Triple | Quad]) -> Rows:
        terms = chain.from_iterable(map(attrgetter("subject", "predicate", "object"), triples))
        return np.fromiter(map(self._numbers.__getitem__, terms), np.uint32).reshape(-1, 3)

    def write(self, rows: Rows) -> Iterator[bytes]:
        """Blocks of N-Triples."""
        self._catch_up()
        words = np.full((_BLOCK, 4), b".\n", object)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            words[: len(block), :3] = self._spellings.take(block)
            yield b"".join(words[: len(block)].ravel().tolist())

    def quads(self, rows: Rows) -> Iterator[Quad]:
        self._catch_up()
        terms = self._terms
        return (Quad(terms[s], terms[p], terms[o]) for s, p, o in rows.tolist())

    def select(
        self, rows: Rows, predicates: Iterable[object], types: Iterable[object]
    ) -> list[Quad]:
        """The triples with one of `predicates`, and those that give one of `types`."""
        typed = (rows[:, 1] == self[RDF.type]) & self.among(rows[:, 2], types)
        wanted = typed | self.among(rows[:, 1], predicates)
        return list(self.quads(self.valid(rows.compress(wanted, axis=0))))

    def among(self, column: NDArray[np.uint32], terms: Iterable[object]) -> Mask:
        numbers = [self[term] for term in terms]
        chosen = np.zeros(len(self._numbers), bool)
        chosen[numbers] = True
        return chosen.take(column)

    def valid(self, rows: Rows) -> Rows:
        """The rows that RDF allows. Rules also make literal subjects and blank predicates."""
        self._catch_up()
        subjects, predicates = self._kinds.take(rows[:, 0]), self._kinds.take(rows[:, 1])
        allowed = (subjects <= _KINDS[BlankNode]) & (predicates == _KINDS[NamedNode])
        return rows if allowed.all() else rows[allowed]

    def _catch_up(self) -> None:
        if len(self._terms) == len(self._numbers):
            return
        fresh = list(islice(self._numbers, len(self._terms), None))
        self._terms += fresh
        spellings = [f"<<( {t} )>> " if type(t) is Triple else f"{t!s} " for t in fresh]
        self._spellings = np.append(
            self._spellings, np.array([*map(str.encode, spellings)], object)
        )
        self._kinds = np.append(self._kinds, np.array([_KINDS[type(t)] for t in fresh], np.uint8))


def distinct(rows: Rows) -> Rows:
    """The rows in their order, without repeats."""
    # Sorting hashes is far cheaper than sorting rows, and most input has few repeats or none.
    hashes = scramble(pack(rows[:, 0].astype(np.int64), rows[:, 2])) + rows[:, 1]
    ordered = np.sort(hashes)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(repeated):
        return rows
    suspects = np.flatnonzero(repeated.take(repeated.searchsorted(hashes), mode="clip") == hashes)
    suspects = suspects[np.lexsort(rows[suspects].T)]
    repeats = (rows[suspects[1:]] == rows[suspects[:-1]]).all(axis=1)
    return np.delete(rows, suspects[1:][repeats], axis=0)
