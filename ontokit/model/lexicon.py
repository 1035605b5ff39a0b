"""How each word was labelled in training: alone, and beside each neighbour that it had.

Annotators are partly arbitrary, word by word. The network smooths that over, so its scores are
moved part of the way towards these counts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.model.pieces import Floats, Ints, Pieces, expand_ranges

Keys = NDArray[np.uint32]

CONSIDERED = 0.1  # A word with no score this high is no trigger, whatever its counts.

_MAX_SHIFT = 0.3  # How far the counts of one context can move a score.
_SMOOTHING = 1  # A context that was seen this often moves a score half that far.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Lexicon:
    """A sparse table, sorted by key.

    A type's column counts its labels, and an inventory's continuation column counts how often the
    context was seen at all.
    """

    keys: Keys
    columns: NDArray[np.uint16]
    counts: NDArray[np.uint16]

    def adjust(self, config: Config, pieces: Pieces, words: Words) -> Words:
        """`words`, with new scores for the inventories that `config` marks as `lexical`."""
        scores = words.scores.copy()
        rows = np.flatnonzero(scores[:, : len(config.types)].max(1, initial=0) >= CONSIDERED)
        likely = scores[rows]
        for keys in contexts(pieces, words.positions[rows]):
            counts = self._counts(keys, config.columns)
            for number, columns in enumerate(config.type_columns):
                if config.inventories[number].lexical:
                    seen = counts[:, config.continuation_column(number), None]
                    gap = counts[:, columns] - seen * likely[:, columns]
                    likely[:, columns] += _MAX_SHIFT / (seen + _SMOOTHING) * gap
        scores[rows] = likely
        return replace(words, scores=scores)

    def moved(self, columns: Mapping[int, int]) -> "Lexicon":
        """Only the counts of `columns`, each under the number that it is mapped to."""
        table = np.zeros(1 + np.iinfo(np.uint16).max, dtype=np.uint16)
        table[list(columns)] = list(columns.values())
        kept = np.isin(self.columns, list(columns))
        return Lexicon(self.keys[kept], table[self.columns[kept]], self.counts[kept])

    def in_use(self, config: Config) -> "Lexicon":
        """Without the counts of the inventories that `config` does not mark as `lexical`."""
        lexical = [number for number, each in enumerate(config.inventories) if each.lexical]
        columns = np.flatnonzero(np.isin(config.column_groups, lexical)).tolist()
        return self.moved({column: column for column in columns})

    def __add__(self, other: "Lexicon") -> "Lexicon":
        """The counts of both, which must be of different columns."""
        both = [np.concatenate([own, vars(other)[name]]) for name, own in vars(self).items()]
        order = np.argsort(both[0], kind="stable")
        return Lexicon(*(each[order] for each in both))

    def _counts(self, keys: Keys, width: int) -> Floats:
        first, last = (np.searchsorted(self.keys, keys, side) for side in ("left", "right"))
        rows, cells = expand_ranges(first, last)
        counts = np.zeros((len(keys), width), dtype=np.float32)
        counts[rows, self.columns[cells]] = self.counts[cells]
        return counts


def contexts(pieces: Pieces, positions: Ints) -> list[Keys]:
    """Hashes of each word alone, with the next word of its sentence, and with the one before."""
    starts = np.flatnonzero(pieces.starts_word)
    place = np.arange(len(pieces)) - starts[np.cumsum(pieces.starts_word) - 1]
    own = np.add.reduceat(_mix(_mix(pieces.ids) + place.astype(np.uint64)), starts)
    joined = np.diff(pieces.sentence_of[starts]) == 0
    after, before = np.zeros_like(own), np.zeros_like(own)
    after[:-1], before[1:] = own[1:] * joined, own[:-1] * joined
    rows = np.searchsorted(starts, positions)
    word = own[rows]
    sums = (word, word + _mix(after[rows] + 1), word + _mix(before[rows] + 2))
    return [(_mix(each) >> 32).astype(np.uint32) for each in sums]


def _mix(numbers: Ints | NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed = numbers.astype(np.uint64) * _MIXER
    return (mixed ^ (mixed >> 29)) * _MIXER
