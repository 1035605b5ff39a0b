"""Sentences as runs of whole words, which is how the role head reads them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontokit.corpus.records import KINDS
from ontokit.model.encoding import batches
from ontokit.model.pieces import Bools, Ints, Pieces, expand_ranges

SHAPES = 16
_ATTACHED = 4  # a bit of a word's shape
# A word is outside any name, or else it begins or continues a name of one of the kinds.
NAME_TAGS = 1 + 2 * len(KINDS)


@dataclass(frozen=True)
class Batch:
    """Runs of equal length."""

    words: Ints  # [runs, length]: the number of each word
    kept: Ints  # [runs, 2]: the words that each run decides, where a long sentence has several
    asked: Ints  # Which of the triggers that were asked about are in these runs.
    triggers: Ints  # [asked, 2]: the run of each, and its place in that run


class Runs:
    """The words of `pieces`, numbered from 0, in a run for each of the encoder's windows."""

    def __init__(self, pieces: Pieces, window: int) -> None:
        self.positions: Ints = np.flatnonzero(pieces.starts_word)
        ends = pieces.next_word[self.positions]
        self.spans: Ints = np.column_stack(
            [pieces.offsets[self.positions, 0], pieces.offsets[ends - 1, 1]]
        )
        self.first_word: Ints = self.numbers(pieces.first_piece[pieces.first_sentence])
        runs = self.numbers(pieces.windows(window))
        self._runs: Ints = runs[runs[:, 2] < runs[:, 3]]
        self.shapes = self._shapes(pieces, is_long=ends - self.positions > 1)

    @property
    def first_words(self) -> Ints:
        """The first word that each run decides."""
        return self._runs[:, 2]

    @property
    def attached(self) -> Bools:
        """Whether each word has no space before it."""
        return self.shapes & _ATTACHED > 0

    def numbers(self, positions: Ints) -> Ints:
        """The number of the word that starts at each position, or else of the next word."""
        return np.searchsorted(self.positions, positions)

    def run_of(self, words: Ints) -> Ints:
        return np.searchsorted(self.first_words, words, "right") - 1

    def batches(self, triggers: Ints, size: int, runs: Ints | None = None) -> Iterator[Batch]:
        """All runs, or those given, in batches of about `size` words. `triggers` must be sorted."""
        for rows in batches(self._runs if runs is None else self._runs[runs], size):
            owners, asked = expand_ranges(*np.searchsorted(triggers, rows[:, 2:].T))
            places = np.column_stack([owners, triggers[asked] - rows[owners, 0]])
            words = rows[:, :1] + np.arange(rows[0, 1] - rows[0, 0])
            yield Batch(words, rows[:, 2:], asked, places)

    def _shapes(self, pieces: Pieces, is_long: Bools) -> Ints:
        """What an uncased encoder cannot see: capitals, and words with no space before them."""
        joined = "".join(pieces.texts).encode("utf-32-le", "replace")
        letters = np.frombuffer(joined, dtype="<U1")
        shifts = np.cumsum([0, *map(len, pieces.texts)])[:-1].repeat(np.diff(self.first_word))
        first, end = (self.spans + shifts[:, None]).T
        # Some tokenizers count the space before a word as part of it.
        first = first + (np.strings.isspace(letters[first]) & (end - first > 1))
        is_capitalised = np.strings.isupper(letters[first])
        is_capitals = np.strings.isupper(letters[end - 1]) & (end - first > 1)
        is_attached = np.zeros(len(first), dtype=bool)
        is_attached[1:] = (first[1:] == end[:-1]) & (self.spans[1:, 0] > 0)
        shapes: Ints = is_capitalised + 2 * is_capitals + _ATTACHED * is_attached + 8 * is_long
        return shapes
