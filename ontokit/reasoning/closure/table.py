"""Triples as rows of three numbered terms, and the way back to N-Triples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Literal, Quad, RdfFormat, Triple, parse

from ontokit.ontology.files.reader import read_rdf
from ontokit.ontology.literals import Value, value_of
from ontokit.ontology.vocabulary import RDF
from ontokit.reasoning.closure.numbering import number, number_file
from ontokit.reasoning.closure.pairs import Ids, Pairs, objects, pack, scramble, subjects, union
from ontokit.reasoning.proofs.proof import Term

Rows = NDArray[np.uint32]  # Shape (triples, 3).

_BLOCK = 2048  # Lines. Few enough for a block to stay in the processor's cache.


class Terms:
    """Numbers terms by their spelling in canonical N-Triples, which is one for each term."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = defaultdict(count().__next__)
        self._values: dict[Value, int] = {}
        self._words: NDArray[np.object_] = np.empty(0, object)
        self._named = self._blank = np.empty(0, bool)

    def __getitem__(self, term: object) -> int:
        return self._numbers[str(term).encode()]

    def __contains__(self, term: object) -> bool:
        return str(term).encode() in self._numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def objects(self, numbers: Ids) -> list[Term]:
        """The terms with these numbers."""
        rows = np.full((len(numbers), 3), self[RDF.type], np.uint32)
        rows[:, 2] = numbers
        return [quad.object for quad in self.quads(rows)]

    def ends(self, pairs: Pairs) -> Iterator[tuple[Term, Term]]:
        """The two terms of each pair."""
        return zip(self.objects(subjects(pairs)), self.objects(objects(pairs)), strict=True)

    def are_nodes(self, numbers: Ids) -> NDArray[np.bool_]:
        """Which of these are IRIs or blank nodes."""
        self._index_new_terms()
        found: NDArray[np.bool_] = self._named.take(numbers) | self._blank.take(numbers)
        return found

    def by_value(self, numbers: Ids) -> Ids:
        """One number for all the literals that have one value, and their own for other terms."""
        others = union([numbers[~self.are_nodes(numbers)]])
        # A string without a datatype has only one spelling.
        typed = others[[word.endswith(b"> ") for word in self._words.take(others)]]
        if not len(typed):
            return numbers
        chosen = np.arange(len(self))
        for index, term in zip(typed.tolist(), self.objects(typed), strict=True):
            if isinstance(term, Literal) and (value := value_of(term)):
                chosen[index] = self._values.setdefault(value, index)
        return chosen.take(numbers)

    def read(self, triples: Iterable[Triple | Quad]) -> Rows:
        return self._renumber(*number(triples))

    def read_file(self, path: Path) -> Rows:
        if shares := number_file(path):
            rows = np.vstack([self._renumber(*share) for share in shares])
            if len(self.valid(rows)) == len(rows):
                return rows
        return self.read(read_rdf(path))  # It also names the line that is at fault.

    def write(self, rows: Rows) -> Iterator[bytes]:
        """Blocks of N-Triples."""
        self._index_new_terms()
        words = np.full((min(len(rows), _BLOCK), 4), b".\n", object)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            words[: len(block), :3] = self._words.take(block)
            yield b"".join(words[: len(block)].ravel().tolist())

    def quads(self, rows: Rows) -> Iterator[Quad]:
        blocks = (parse(block, RdfFormat.N_TRIPLES, lenient=True) for block in self.write(rows))
        return chain.from_iterable(blocks)

    def select(
        self, rows: Rows, predicates: Iterable[object], types: Iterable[object]
    ) -> list[Quad]:
        """The triples with one of `predicates`, and those that give one of `types`."""
        typed = (rows[:, 1] == self[RDF.type]) & self.among(rows[:, 2], types)
        wanted = typed | self.among(rows[:, 1], predicates)
        return list(self.quads(self.valid(rows.compress(wanted, axis=0))))

    def among(self, column: NDArray[np.uint32], terms: Iterable[object]) -> NDArray[np.bool_]:
        numbers = [self[term] for term in terms]
        chosen = np.zeros(len(self._numbers), bool)
        chosen[numbers] = True
        return chosen.take(column)

    def valid(self, rows: Rows) -> Rows:
        """The rows that RDF allows. Rules also make literal subjects and blank predicates."""
        self._index_new_terms()
        allowed = (self._named | self._blank).take(rows[:, 0]) & self._named.take(rows[:, 1])
        return rows if allowed.all() else rows[allowed]

    def _renumber(self, words: list[bytes], indexes: bytes) -> Rows:
        numbers = np.fromiter(map(self._numbers.__getitem__, words), np.uint32, len(words))
        return numbers[np.frombuffer(indexes, np.uint32)].reshape(-1, 3)

    def _index_new_terms(self) -> None:
        if len(self._words) < len(self._numbers):
            fresh = [term + b" " for term in islice(self._numbers, len(self._words), None)]
            self._words = np.append(self._words, np.array(fresh, object))
            starts = np.array(fresh, "S2")
            initials = starts.astype("S1")
            self._named = np.append(self._named, (initials == b"<") & (starts != b"<<"))
            self._blank = np.append(self._blank, initials == b"_")


def rows_of(predicate: int, pairs: Pairs) -> Rows:
    """The triples that link each pair by one predicate."""
    rows = np.full((len(pairs), 3), predicate, np.uint32)
    rows[:, 0], rows[:, 2] = subjects(pairs), objects(pairs)
    return rows


def pairs_by_predicate(rows: Rows) -> dict[int, Pairs]:
    """The sorted pairs of each predicate."""
    if not len(rows):
        return {}
    rows = rows.take(rows[:, 1].argsort(), axis=0)
    starts = np.flatnonzero(rows[1:, 1] != rows[:-1, 1]) + 1
    parts = np.split(pack(rows[:, 0].astype(np.int64), rows[:, 2]), starts)
    return {int(rows[at, 1]): union([part]) for at, part in zip([0, *starts], parts, strict=True)}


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
