"""The features of a word: its vector in context, its embedding and those of the words around it.

Training on one set of types blurs the words that it never marks. The word embeddings are frozen in
training, so they still tell those words apart, and the thesaurus knows which are synonyms.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontokit.model.encoding import Words
from ontokit.model.pieces import Floats, Ints
from ontokit.model.vectors import unit
from ontokit.population.new_types.forms import Forms

_BLOCK = 2048
_NEAR, _WIDE = 4, 20  # words on each side


@dataclass(frozen=True)
class Space:
    """A model's word embeddings, and the points that vectors are measured from."""

    embeddings: Floats
    embedding_centre: Floats
    hidden_centre: Floats


class Features:
    """The features of `words`, whose `forms` are given.

    A word's features have seven parts: its hidden vector, its own embedding, the embeddings of the
    words before and after it, those of the content words near it and in a wider span, and its entry
    in the thesaurus. All but the first are sums over forms (spellings), so their vectors are kept
    once for each form. The last row of such a table is zeros, and stands for no word.
    """

    def __init__(self, forms: Forms, words: Words, space: Space) -> None:
        self.forms, self.words, self._space = forms, words, space
        pieces, form = forms.pieces, forms.form
        at, after = words.positions, pieces.next_word[words.positions]
        first = np.unique(form, return_index=True)[1]
        sums = space.embeddings[pieces.ids[at[first]]]
        lengths = (after - at)[first]
        for piece in range(1, lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > piece)
            sums[longer] += space.embeddings[pieces.ids[at[first[longer]] + piece]]
        embedded = np.pad(unit(sums - space.embedding_centre), ((0, 1), (0, 0)))
        nothing = len(embedded) - 1
        content = np.where(forms.is_content[form], form, nothing)
        spans = [(form, [0]), (form, [-1]), (form, [1])]
        spans += ((content, [*range(-x, 0), *range(1, x + 1)]) for x in (_NEAR, _WIDE))
        self._parts = [_Part(embedded, _around(forms, *each, nothing)) for each in spans]
        self._parts.append(_Part(forms.meanings, form[:, None]))
        self.widths = [words.vectors.shape[1], *(part.table.shape[1] for part in self._parts)]

    def __len__(self) -> int:
        return len(self.forms)

    def context(self, rows: Ints | slice) -> Floats:
        return unit(self.words.vectors[rows] - self._space.hidden_centre)

    def dense(self, rows: Ints) -> Floats:
        """The parts of each row, side by side."""
        return np.hstack([self.context(rows), *(part.dense(rows) for part in self._parts)])

    def times(self, weights: Floats) -> Floats:
        """`dense` of every row times `weights.T`, with each form multiplied only once.

        It uses double precision, since BLAS sums in an order that depends on the number of rows.
        """
        in_context, *by_form = np.split(weights.T.astype(np.float64), np.cumsum(self.widths[:-1]))
        blocks = [slice(start, start + _BLOCK) for start in range(0, len(self), _BLOCK)]
        total: Floats = np.concatenate([self.context(block) @ in_context for block in blocks])
        for part, own in zip(self._parts, by_form, strict=True):
            total += part.times(own)
        return total


class _Part:
    """For each word, the sum of some rows of `table`, scaled to about the length of one."""

    def __init__(self, table: Floats, rows: Ints) -> None:
        self.table, self._rows = table, rows
        counts = (np.count_nonzero(table, axis=1)[rows] > 0).sum(1, keepdims=True)
        self._scales = (counts.clip(1) ** -0.5).astype(np.float32)

    def dense(self, words: Ints) -> Floats:
        total: Floats = self.table[self._rows[words]].sum(1) * self._scales[words]
        return total

    def times(self, weights: NDArray[np.float64]) -> Floats:
        count, width = self._rows.shape
        cells = self._scales.repeat(width), self._rows.ravel(), np.arange(count + 1) * width
        total: Floats = csr_array(cells, (count, len(self.table))) @ (self.table @ weights)
        return total


def _around(forms: Forms, values: Ints, steps: list[int], nothing: int) -> Ints:
    """[words, steps]: the value of the word that is so many steps away, within the sentence."""
    places = np.arange(len(forms))[:, None] + steps
    inside = places.clip(0, len(forms) - 1)
    is_beside = (places == inside) & (forms.sentence[inside] == forms.sentence[:, None])
    return np.where(is_beside, values[inside], nothing)
