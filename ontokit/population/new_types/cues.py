"""The cues that a word is a trigger of a type: from its spelling, and from its sense.

Products are in double precision, since BLAS sums in an order that depends on the number of rows.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.vectors import Reals, products, unit
from ontokit.population.english.thesaurus import thesaurus
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.meanings import Meanings, Uses
from ontokit.population.new_types.senses import usual_senses
from ontokit.population.new_types.wording import GIVEN, IN_LABEL, Part

_RELATED = 0.25  # A word that is less like a type's words than this is never its trigger.


class Cues:
    """For pairs of a row of `forms` and a type. `shown` are the triggers in the types' examples.

    If the examples are `among` the text, none counts for the words of its own sentence.
    """

    def __init__(self, meanings: Meanings, shown: Uses, forms: Forms, among: bool = False) -> None:
        self._meanings, self._shown, self._forms, self._among = meanings, shown, forms, among
        numbers = {stem: row for row, stem in enumerate(meanings.stems)}
        self.parts = meanings.parts[forms.numbered(numbers)]  # [rows, types]
        self._words = forms.meanings[:, :-1].astype(np.float64)
        self._topic = self._words @ meanings.topics[0].T
        self._seed = self._nearest(self._words @ meanings.seeds.T, meanings.seed_types)
        self._example = self._nearest(self._words @ shown.words.T, shown.types)
        numbers = {stem: number for number, stem in enumerate(shown.stems)}
        self._stems = forms.numbered(numbers)
        self._shown_stems = np.array([numbers[stem] for stem in shown.stems], dtype=np.int64)
        exemplified = np.zeros((len(shown.stems) + 1, len(meanings.senses)), dtype=bool)
        exemplified[self._shown_stems, shown.types] = True
        self.exemplified: Bools = exemplified[self._stems]  # [rows, types]

    def given(self) -> Bools:
        """[rows, types]: the words that the user gave as triggers."""
        return self.exemplified | (self.parts & int(GIVEN) > 0)

    def muted(self) -> Bools:
        return ~self.exemplified & (self.parts & int(Part.MUTED) > 0)

    def only_in_label(self, rows: Ints, types: Ints) -> Bools:
        parts = self.parts[rows, types]
        only: Bools = (parts & int(IN_LABEL) > 0) & (parts & int(Part.SEED) == 0)
        return only

    def related(self, least: float = _RELATED) -> Bools:
        """[rows, types]: the pairs that are worth a guess."""
        forms = self._forms
        near = np.maximum(self._topic, np.maximum(self._seed, self._example)) > least
        named = self.parts & int(IN_LABEL | Part.SEED) > 0
        related: Bools = (near & forms.is_content[:, None])[forms.form] | named | self.exemplified
        return related

    def of_spelling(self, rows: Ints, types: Ints) -> Floats:
        meanings, forms = self._meanings, self._forms
        form, parts = forms.form[rows], self.parts[rows, types]
        capitals = np.array([each[:1].isupper() for each in forms.spellings], dtype=bool)
        opens_sentence = np.diff(forms.sentence, prepend=-1) != 0
        by_examples = np.zeros((len(rows), 5))
        for pairs, own, counted in self._examples(rows, types):
            words, stems = self._shown.words[own], self._shown_stems[own]
            likeness, count = self._words[form[pairs]] @ words.T * counted, counted.sum(1)
            same = (self._stems[rows[pairs], None] == stems) & counted
            by_examples[pairs] = np.column_stack(
                [
                    np.log1p(count),
                    likeness.max(1),
                    likeness.sum(1) / count.clip(1),
                    same.any(1),
                    same.sum(1) / count.clip(1),
                ]
            )
        columns: list[ArrayLike] = [
            self._topic[form, types],
            *(products(self._words[form], topic[types]) for topic in meanings.topics[1:]),
            self._seed[form, types],
            forms.meanings[form, -1],
            self._words[form].any(1),
            thesaurus().frequency(forms.stems)[form],
            capitals[form] & ~opens_sentence[rows],
            *(parts & int(part) > 0 for part in Part if part != Part.MUTED),
            *(self._company(rows, types, part) for part in (IN_LABEL, Part.DEFINITION)),
            meanings.traits[types],
            by_examples,
        ]
        return np.column_stack(columns)

    def of_sense(self, rows: Ints, types: Ints, senses: Floats) -> Floats:
        """`senses` is what the sense encoder read at `rows`."""
        use, defined = senses[:, :-1].astype(np.float64), self._meanings.senses[types]
        usual = usual_senses(self._forms.stems).astype(np.float64)[self._forms.form[rows]]
        by_examples = np.zeros((len(rows), 5))
        for pairs, own, counted in self._examples(rows, types):
            examples = self._shown.senses[own].astype(np.float64)
            likeness, mean = use[pairs] @ examples.T * counted, unit(counted @ examples)
            same = self._stems[rows[pairs], None] == self._shown_stems[own]
            by_examples[pairs] = np.column_stack(
                [
                    likeness.max(1),
                    (likeness * same).max(1),
                    *(products(mean, each[pairs]) for each in (use, usual, defined)),
                ]
            )
        sides = ((use, defined), (usual, defined), (use, usual))
        by_definition = (products(*each) for each in sides)
        return np.column_stack([*by_definition, usual.any(1), senses[:, -1], by_examples])

    def _examples(self, rows: Ints, types: Ints) -> Iterator[tuple[Ints, Ints, Bools]]:
        """For each type with examples: its pairs, its examples, and which count for which pair."""
        for number in np.intersect1d(types, self._shown.types):
            pairs = np.flatnonzero(types == number)
            own = np.flatnonzero(self._shown.types == number)
            same = self._forms.sentence[rows[pairs], None] == self._shown.sentences[own]
            yield pairs, own, ~(same & self._among)

    def _company(self, rows: Ints, types: Ints, part: Part) -> Bools:
        """Whether the sentence has another word of this part, as "product" is beside "recall"."""
        sentence, has = self._forms.sentence, self.parts & int(part) > 0
        starts = np.flatnonzero(np.diff(sentence, prepend=-1))
        counts = np.add.reduceat(has, starts, dtype=np.int32)
        others = counts[np.searchsorted(starts, rows, "right") - 1, types] - has[rows, types]
        company: Bools = others > 0
        return company

    def _nearest(self, likeness: Reals, types: Ints) -> Reals:
        """[forms, types]: the greatest likeness among each type's columns, which are in runs."""
        nearest: Reals = np.zeros_like(self._topic)
        starts = np.flatnonzero(np.diff(types, prepend=-1))
        nearest[:, types[starts]] = np.maximum.reduceat(likeness, starts, axis=1)
        return nearest
