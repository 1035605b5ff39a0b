"""Each word as a new type sees it: in its context, by itself, and beside its two neighbours.

Training on one set of types blurs the words that it never marks. The word embeddings are frozen in
training, so they still tell those words apart.
"""

from dataclasses import dataclass

import numpy as np

from ontokit.population.encoding import Words
from ontokit.population.pieces import Floats, Ints, Pieces
from ontokit.population.stems import stems

PARTS = 4  # of a word's features: its hidden vector; its embedding, the last word's and the next's
_BLOCK = 2048


@dataclass(frozen=True)
class Space:
    """A model's word embeddings, and the points that vectors are measured from."""

    embeddings: Floats
    embedding_centre: Floats
    hidden_centre: Floats


class Features:
    """`words` are all the words of `pieces`. A form is a distinct word, and the last is no word."""

    def __init__(self, pieces: Pieces, words: Words, space: Space) -> None:
        self.words, self._space = words, space
        at, after = words.positions, pieces.next_word[words.positions]
        self.sentence: Ints = pieces.sentence_of[at]
        self.text: Ints = np.searchsorted(pieces.first_sentence, self.sentence, "right") - 1
        columns = (self.text, pieces.offsets[at, 0], pieces.offsets[after - 1, 1], pieces.ids[at])
        numbers: dict[tuple[str, int], int] = {}
        forms = [
            numbers.setdefault((pieces.texts[text][start:end].strip(), first), len(numbers))
            for text, start, end, first in zip(*(each.tolist() for each in columns), strict=True)
        ]
        self.form: Ints = np.array(forms, dtype=np.int64)
        self.spellings = [spelling for spelling, _ in numbers]
        self.stems = stems(self.spellings)
        first = np.unique(self.form, return_index=True)[1]
        sums = space.embeddings[pieces.ids[at[first]]]
        lengths = (after - at)[first]
        for piece in range(1, lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > piece)
            sums[longer] += space.embeddings[pieces.ids[at[first[longer]] + piece]]
        self.embedded: Floats = np.pad(unit(sums - space.embedding_centre), ((0, 1), (0, 0)))
        before = np.where(np.diff(self.sentence, prepend=-1), -1, np.roll(self.form, 1))
        following = np.where(np.diff(self.sentence, append=-1), -1, np.roll(self.form, -1))
        self._around = (self.form, before, following)

    def __len__(self) -> int:
        return len(self.form)

    def context(self, rows: Ints | slice) -> Floats:
        return unit(self.words.vectors[rows] - self._space.hidden_centre)

    def dense(self, rows: Ints) -> Floats:
        """The parts of each row, side by side."""
        return np.hstack([self.context(rows), *(self.embedded[f[rows]] for f in self._around)])

    def times(self, weights: Floats) -> Floats:
        """`dense` of every row times `weights.T`, with each form multiplied only once.

        In double precision, since BLAS sums in an order that depends on how many rows there are.
        """
        cuts = self.words.vectors.shape[1] + self.embedded.shape[1] * np.arange(PARTS - 1)
        in_context, *by_form = np.split(weights.T.astype(np.float64), cuts)
        blocks = [slice(start, start + _BLOCK) for start in range(0, len(self), _BLOCK)]
        total: Floats = np.concatenate([self.context(block) @ in_context for block in blocks])
        embedded = self.embedded.astype(np.float64)
        for forms, part in zip(self._around, by_form, strict=True):
            total += (embedded @ part)[forms]
        return total


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled
