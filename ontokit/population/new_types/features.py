"""The features of a word: its vector in context, its embedding and those of its neighbours.

Training on one set of types blurs the words that it never marks. The word embeddings are frozen in
training, so they still tell those words apart, and the thesaurus knows which are synonyms.
"""

from dataclasses import dataclass

import numpy as np

from ontokit.model.encoding import Words
from ontokit.model.pieces import Floats, Ints
from ontokit.model.vectors import unit
from ontokit.population.new_types.forms import Forms

_BLOCK = 2048


@dataclass(frozen=True)
class Space:
    """A model's word embeddings, and the points that vectors are measured from."""

    embeddings: Floats
    embedding_centre: Floats
    hidden_centre: Floats


class Features:
    """The features of `words`, whose `forms` are given.

    A word's features have five parts: its hidden vector, its own embedding, the embeddings of the
    words before and after it, and its entry in the thesaurus. All but the first depend only on a
    word's form (its spelling), so they are kept once for each form. The form -1 stands for no word.
    """

    def __init__(self, forms: Forms, words: Words, space: Space) -> None:
        self.forms, self.words, self._space = forms, words, space
        pieces, form, sentence = forms.pieces, forms.form, forms.sentence
        at, after = words.positions, pieces.next_word[words.positions]
        first = np.unique(form, return_index=True)[1]
        sums = space.embeddings[pieces.ids[at[first]]]
        lengths = (after - at)[first]
        for piece in range(1, lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > piece)
            sums[longer] += space.embeddings[pieces.ids[at[first[longer]] + piece]]
        embedded = np.pad(unit(sums - space.embedding_centre), ((0, 1), (0, 0)))
        before = np.where(np.diff(sentence, prepend=-1), -1, np.roll(form, 1))
        following = np.where(np.diff(sentence, append=-1), -1, np.roll(form, -1))
        self._tables = [(embedded, each) for each in (form, before, following)]
        self._tables.append((forms.meanings, form))
        self.widths = [words.vectors.shape[1], *(table.shape[1] for table, _ in self._tables)]

    def __len__(self) -> int:
        return len(self.forms)

    def context(self, rows: Ints | slice) -> Floats:
        return unit(self.words.vectors[rows] - self._space.hidden_centre)

    def dense(self, rows: Ints) -> Floats:
        """The parts of each row, side by side."""
        return np.hstack([self.context(rows), *(table[f[rows]] for table, f in self._tables)])

    def times(self, weights: Floats) -> Floats:
        """`dense` of every row times `weights.T`, with each form multiplied only once.

        It uses double precision, since BLAS sums in an order that depends on the number of rows.
        """
        in_context, *by_form = np.split(weights.T.astype(np.float64), np.cumsum(self.widths[:-1]))
        blocks = [slice(start, start + _BLOCK) for start in range(0, len(self), _BLOCK)]
        total: Floats = np.concatenate([self.context(block) @ in_context for block in blocks])
        for (table, forms), part in zip(self._tables, by_form, strict=True):
            total += (table @ part)[forms]
        return total
